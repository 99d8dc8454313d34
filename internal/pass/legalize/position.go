package legalize

import (
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// DepthRange is a conversion of clip-space depth.
type DepthRange uint8

// The conversions, named for the range that they give.
const (
	KeepDepth     DepthRange = iota
	MinusOneToOne            // from Vulkan's 0 to 1, for OpenGL: z = 2z - w
	ZeroToOne                // from OpenGL's -1 to 1, for the other APIs: z = (z + w) / 2
)

// ConvertPosition negates the y of the position that a vertex, tessellation evaluation or geometry
// shader gives, converts its depth, or both. Other stages give no final position, and stay as they are.
func ConvertPosition(m *ir.Module, flipY bool, depth DepthRange) error {
	if !flipY && depth == KeepDepth {
		return nil
	}
	entry := EntryOf(m)
	switch entry.Model {
	case grammar.ExecutionModelVertex, grammar.ExecutionModelTessellationEvaluation, grammar.ExecutionModelGeometry:
	case grammar.ExecutionModelMeshEXT, grammar.ExecutionModelMeshNV:
		return Refuse(m, 0, "a change of coordinates in a mesh shader", "")
	default:
		return nil
	}
	c := positionConverter{flipY: flipY, depth: depth}
	if c.variable, c.member = findPosition(m, entry); c.variable == 0 {
		return nil
	}
	c.Attach(m)
	for _, f := range m.Functions {
		for b := range f.Blocks {
			for _, id := range f.Blocks[b].Insts {
				op := m.Op(id)
				if op == grammar.OpEmitVertex || op == grammar.OpEmitStreamVertex ||
					op == grammar.OpReturn && f.ID == entry.Function && entry.Model != grammar.ExecutionModelGeometry {
					c.convert()
				}
				c.Place(id)
			}
			f.Blocks[b].Insts = c.Take()
		}
	}
	return nil
}

// findPosition returns the output that is or holds the position, and the member if it is a block.
func findPosition(m *ir.Module, entry analysis.EntryPoint) (variable ir.ID, member int) {
	index := ir.NewIndex(m)
	for _, id := range entry.Interface {
		if m.StorageClass(m.Type(id)) != grammar.StorageClassOutput {
			continue
		}
		for _, target := range [...]ir.ID{id, m.Pointee(m.Type(id))} {
			for d := range index.Decorations(target) {
				if d.Kind == grammar.DecorationBuiltIn && grammar.BuiltIn(d.Params[0]) == grammar.BuiltInPosition {
					return id, d.Member
				}
			}
		}
	}
	return 0, 0
}

type positionConverter struct {
	ir.Builder
	variable ir.ID
	member   int
	flipY    bool
	depth    DepthRange
}

func (c *positionConverter) convert() {
	float := c.Float(32)
	if c.flipY {
		y := c.component(1)
		c.Store(y, c.Emit(grammar.OpFNegate, float, c.Load(y)))
	}
	switch c.depth {
	case MinusOneToOne:
		z := c.component(2)
		doubled := c.Emit(grammar.OpFMul, float, c.ConstFloat(2), c.Load(z))
		c.Store(z, c.Emit(grammar.OpFSub, float, doubled, c.Load(c.component(3))))
	case ZeroToOne:
		z := c.component(2)
		sum := c.Emit(grammar.OpFAdd, float, c.Load(z), c.Load(c.component(3)))
		c.Store(z, c.Emit(grammar.OpFMul, float, sum, c.ConstFloat(0.5)))
	}
}

func (c *positionConverter) component(i int32) ir.ID {
	chain := []ir.Word{c.variable}
	if c.member != ir.NoMember {
		chain = append(chain, c.ConstInt(int32(c.member)))
	}
	return c.Emit(grammar.OpAccessChain, c.Pointer(grammar.StorageClassOutput, c.Float(32)), append(chain, c.ConstInt(i))...)
}
