package driver

import (
	"errors"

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

// Check preprocesses and checks the shader. If it is relaxed and nothing gives its version, it is
// taken as the first likely one that accepts it, or else as the one of the likeliest profile that finds
// the fewest errors.
func (c *Compiler) Check() error {
	o := c.options
	if o.Rules() != dialect.Relaxed || o.Standard.Version != 0 || o.DefaultStandard.Version != 0 {
		return c.check()
	}
	standards := likelyStandards
	if o.Shadertoy {
		standards = likelyShadertoyStandards
	}
	best, fewest := standards[0], 0
	for i, standard := range standards {
		if err := c.checkAs(standard); !errors.Is(err, ErrRefused) || c.list.Errors == 0 || c.source.Dialect.Version != standard.Version {
			return err
		}
		if i == 0 || c.list.Errors < fewest && standard.Profile == best.Profile {
			best, fewest = standard, c.list.Errors
		}
	}
	return c.checkAs(best)
}

func (c *Compiler) checkAs(standard dialect.Standard) error {
	c.Start(c.ctx, c.input, c.options)
	c.guess = standard
	return c.check()
}
