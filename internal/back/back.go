// Package back translates a module to the source text of another shading language.
//
//	pick the entry point ─ legalize ─ regions ─ names and expressions ─ print
//
// This package does the steps that every target shares, and hands the module to a language's package.
package back

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/glsl"
	"github.com/goshade/goshade/internal/back/hlsl"
	"github.com/goshade/goshade/internal/back/msl"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/back/wgsl"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A backEnd legalizes and prints a module, which it may change. The module is valid and has one
// entry point, and only what that reaches. Callees stand before their callers. It has no decoration
// groups, line marks or debug instructions, and has been reinterned. FlipY and DepthRange are done.
//
// The back end fills in all of the map but Target, and the entry's Source and Stage.
type backEnd func(context.Context, *ir.Module, *translation.Options) (translation.Result, error)

var backEnds = [...]backEnd{
	translation.VulkanGLSL: glsl.Translate,
	translation.GLSL:       glsl.Translate,
	translation.ESSL:       glsl.Translate,
	translation.HLSL:       hlsl.Translate,
	translation.MSL:        msl.Translate,
	translation.WGSL:       wgsl.Translate,
}

// Translate translates a valid module, and leaves it of no use: pass a clone to keep it.
// What the target cannot express gives a *legalize.Unsupported.
func Translate(ctx context.Context, m *ir.Module, options translation.Options) (result translation.Result, err error) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *legalize.Unsupported:
			result, err = translation.Result{}, fault
		default:
			result, err = translation.Result{}, fmt.Errorf("%w: translating to %s: %v", diag.ErrInternal, options.Target.Name, fault)
		}
		if unsupported := (*legalize.Unsupported)(nil); errors.As(err, &unsupported) {
			unsupported.Target = options.Target.Name
		}
	}()
	if !slices.Contains(targets[:], options.Target) || backEnds[options.Target.Language] == nil {
		return result, fmt.Errorf("unknown target %q; the targets are %s", options.Target.Name, strings.Join(TargetNames(), ", "))
	}
	// Only Vulkan's hosts see the interface as a whole. Elsewhere an unused resource is just in the way,
	// but it counts in SDL's order, which must be the same for every target.
	keepUnused := (options.Target.Language == translation.VulkanGLSL || options.Slots == translation.SDL) && len(m.Sections[ir.EntryPoints]) == 1
	if err := legalize.PickEntry(m, options.Entry); err != nil {
		return result, err
	}
	legalize.Prune(m, keepUnused)
	if err := legalize.ConvertPosition(m, options.FlipY, options.DepthRange); err != nil {
		return result, err
	}
	entry := legalize.EntryOf(m)
	if result, err = backEnds[options.Target.Language](ctx, m, &options); err != nil {
		return translation.Result{}, err
	}
	result.Map.Target, result.Map.Entry.Source, result.Map.Entry.Stage = options.Target.Name, entry.Name, entry.Stage()
	for _, warning := range result.Warnings {
		warning.Target = options.Target.Name
	}
	return result, ctx.Err()
}
