package types

import "github.com/goshade/goshade/internal/spv/grammar"

// MaxTensorDimensions is the most that a tensor layout or view has.
const MaxTensorDimensions = 5

// CompleteTensor gives a tensor layout or view the parameters that were left out after its number of
// dimensions: no clamping or no dimensions of its own, and the axes in their order. If a parameter
// is wrong, it returns which and why.
func (g *Generic) CompleteTensor() (param int, problem string) {
	dimensions := g.Params[0].Value
	if dimensions < 1 || dimensions > MaxTensorDimensions {
		return 0, "a tensor has from one to five dimensions"
	}
	if len(g.Params) == 1 {
		g.Params = append(g.Params, Size{})
	}
	switch second := g.Params[1]; {
	case g.Kind == KindTensorView && second.Spec != 0:
		return 1, "whether a view has dimensions cannot be a specialization constant"
	case g.Kind == KindTensorView:
		g.Params[1].Value = min(second.Value, 1)
		return g.completeAxes(dimensions)
	case second.Spec == 0 && second.Value > uint32(grammar.TensorClampModeRepeatMirrored):
		return 1, "a clamp mode must be from 0 to 4"
	}
	return 0, ""
}

func (g *Generic) completeAxes(dimensions uint32) (param int, problem string) {
	const firstAxis = 2
	given := len(g.Params)
	for next := uint32(given - firstAxis); next < dimensions; next++ {
		g.Params = append(g.Params, Size{Value: next})
	}
	g.Params = g.Params[:firstAxis+dimensions]
	var seen [MaxTensorDimensions]bool
	for i, axis := range g.Params[firstAxis:] {
		if axis.Spec != 0 {
			continue
		}
		if axis.Value >= dimensions || seen[axis.Value] {
			return min(firstAxis+i, given-1), "a view must name each dimension once"
		}
		seen[axis.Value] = true
	}
	return 0, ""
}
