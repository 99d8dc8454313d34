package glsl

import (
	"context"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

// Programs written for OpenGL often put a #version line before their shaders as they load them.
// These are what a relaxed shader without one may have been meant as, likeliest first.
var (
	likelyStandards = []dialect.Standard{
		{Version: 110, Profile: dialect.Compatibility}, {Version: 130, Profile: dialect.Compatibility},
		{Version: 100, Profile: dialect.ES}, {Version: 300, Profile: dialect.ES}, {Version: 460, Profile: dialect.Compatibility},
	}
	likelyShadertoyStandards = []dialect.Standard{{Version: 300, Profile: dialect.ES}, {Version: 100, Profile: dialect.ES}}
)

// checkUnversioned checks a relaxed shader whose version the options leave open. If it has no #version,
// it is taken as the first likely one that accepts it, or else as the one of the likeliest profile
// that finds the fewest errors.
func (f *Frontend) checkUnversioned(ctx context.Context, unit *front.Unit) {
	standards := likelyStandards
	if f.Options.Shadertoy {
		standards = likelyShadertoyStandards
	}
	best, fewest := standards[0], 0
	for i, standard := range standards {
		f.checkAs(ctx, unit, standard)
		count := unit.Messages.Errors
		if count == 0 || ctx.Err() != nil || f.source.Dialect.Version != standard.Version {
			return
		}
		if i == 0 || count < fewest && standard.Profile == best.Profile {
			best, fewest = standard, count
		}
		unit.Messages.Reset()
	}
	f.checkAs(ctx, unit, best)
}
