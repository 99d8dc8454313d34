package glsl

import (
	"cmp"
	"context"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// latestStandard is that of a header with no #version, since it has the most features.
var latestStandard = dialect.Standard{Version: 460, Profile: dialect.Core}

// likelyStages are those that a file which names none may have been meant for, likeliest first.
var likelyStages = [...]front.Stage{
	front.Fragment, front.Compute, front.Vertex, front.RayGeneration, front.ClosestHit, front.AnyHit, front.Intersection,
	front.Mesh, front.Task, front.Geometry, front.TessControl, front.TessEvaluation,
}

// checkIncomplete checks a file whose name gives no stage. It is a header if it has no main, and
// lacks a stage or a #version too.
func (f *Frontend) checkIncomplete(ctx context.Context, unit *front.Unit) {
	f.preprocess(ctx, unit, latestStandard)
	unit.Messages.Reset()
	main, staged := f.source.Names.Intern("main"), f.source.Dialect.Stage != front.NoStage
	hasMain := slices.ContainsFunc(f.source.Tokens, func(t token.Token) bool { return t.Kind == token.Ident && t.Name == main })
	f.header = !hasMain && (!staged || !f.source.HasVersion)
	if staged || !f.header && !f.Options.GuessStage {
		f.checkVersions(ctx, unit)
		return
	}
	best, fewest := front.NoStage, 0
	for _, stage := range likelyStages {
		unit.FallbackStage = stage
		f.checkVersions(ctx, unit)
		if unit.Messages.Errors == 0 || ctx.Err() != nil || f.source.Stopped {
			return
		}
		if best == front.NoStage || unit.Messages.Errors < fewest {
			best, fewest = stage, unit.Messages.Errors
		}
		unit.Messages.Reset()
	}
	unit.FallbackStage = best
	f.checkVersions(ctx, unit)
}

func (f *Frontend) defaultStandard() dialect.Standard {
	if f.header && !f.Options.PlainGL {
		return cmp.Or(f.Options.DefaultStandard, latestStandard)
	}
	return f.Options.DefaultStandard
}
