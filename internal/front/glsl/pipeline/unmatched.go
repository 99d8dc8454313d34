package pipeline

import (
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// DropUnmatchedOutputs turns the outputs that the next stage has no input for into ordinary
// globals. It keeps blocks, built-ins, and all those that other invocations or transform feedback can read.
func DropUnmatchedOutputs(shaders []*Shader) {
	shaders = Sorted(shaders)
	for i := 1; i < len(shaders); i++ {
		from, to := shaders[i-1], shaders[i]
		if from.Stage == to.Stage || from.Stage == front.TessControl || !dialect.InVertexStages.Has(from.Stage) || from.Strides != nil {
			continue
		}
		for _, out := range from.Globals {
			reads := func(in *program.Variable) bool {
				return in.Storage == types.Input && in.Builtin == nil && mayFeed(from, out, to, in)
			}
			if out.Storage == types.Output && out.Builtin == nil && out.SPIRV == nil && from.Block(out) == nil && !slices.ContainsFunc(to.Globals, reads) {
				out.Qualifiers = types.Qualifiers{Storage: types.Global, Precision: out.Precision, Flags: out.Flags & types.Precise}
			}
		}
	}
}

// mayFeed reports whether an output and an input have one name, or may have a location in common.
func mayFeed(from *Shader, out *program.Variable, to *Shader, in *program.Variable) bool {
	written, outHas := out.Layout.Get(types.Location)
	read, inHas := in.Layout.Get(types.Location)
	if out.Name == in.Name || !outHas || !inHas {
		return out.Name == in.Name || outHas != inHas && !from.matchesByName()
	}
	return written < read+to.Types.Locations(to.PortType(in)) && read < written+from.Types.Locations(from.PortType(out))
}
