package builtin

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Call emits the overload of a function that takes exactly the arguments' types, whatever
// version or extension it comes with. The arguments are pointers where Param.Mode says so,
// and constants in place of literals.
func Call(b *ir.Builder, stage dialect.Stage, name string, result ir.ID, args ...ir.ID) (ir.ID, error) {
	entry := Lookup(name)
	if entry == nil || len(entry.Overloads()) == 0 {
		return 0, fmt.Errorf("there is no built-in function %s", name)
	}
	problem := "has no overload for these arguments"
	for _, o := range entry.Overloads() {
		if !o.takes(b.Module, args) {
			continue
		}
		if !allowsStage(o.Need, stage) {
			problem = "is not available in " + stage.String() + " shaders"
			continue
		}
		call := Invocation{
			Builder: b, Dialect: &dialect.Dialect{Stage: stage, Version: 460},
			Result: result, Args: slices.Clone(args), Derivatives: stage == dialect.Fragment,
		}
		if err := o.passConstants(&call); err != nil {
			return 0, err
		}
		return o.Emit(&call)
	}
	return 0, fmt.Errorf("%s %s", name, problem)
}

func (o *Overload) takes(m *ir.Module, args []ir.ID) bool {
	if len(args) < len(o.Params) || len(args) > len(o.Params) && !o.Variadic {
		return false
	}
	for i := range o.Params {
		p, typ := &o.Params[i], m.Type(args[i])
		if p.Mode != In && p.Mode != Literal {
			typ = m.Pointee(typ)
		}
		if p.Length != 0 {
			typ = m.Element(typ, 0)
		}
		if p.Type != typeOf(m, typ) && (p.Type != types.String || m.Op(args[i]) != grammar.OpString) {
			return false
		}
	}
	return true
}

// passConstants checks the arguments that must be constant, and replaces the literal ones by their values.
func (o *Overload) passConstants(call *Invocation) error {
	for i := range o.Params {
		p, arg := &o.Params[i], call.Args[i]
		if p.Constness != NotConstant && !ir.IsConstant(call.Op(arg)) && (p.Constness == Constant || !ir.IsSpecConstant(call.Op(arg))) {
			return fmt.Errorf("argument %d of %s must be a constant", i+1, o.Name)
		}
		if p.Mode == Literal {
			bits, _ := call.ConstBits(arg)
			call.Args[i] = ir.Word(bits)
		}
	}
	return nil
}

// typeOf returns a module's numeric, image or handle type as the rows know it, and otherwise types.Void.
func typeOf(m *ir.Module, typ ir.ID) types.Type {
	if t, ok := eval.TypeOf(m, typ); ok && t.Rows <= 4 && t.Cols <= 4 {
		return types.Matrix(t.Scalar, int(t.Cols), int(t.Rows))
	}
	switch m.Op(typ) {
	case grammar.OpTypeSampledImage:
		return imageTypeOf(m, m.Arg(typ, 0), types.KindSampledImage)
	case grammar.OpTypeImage:
		if m.Arg(typ, imageSampled) == 1 {
			return imageTypeOf(m, typ, types.KindTexture)
		}
		return imageTypeOf(m, typ, types.KindImage)
	case grammar.OpTypeAccelerationStructureKHR:
		return types.AccelerationStructure
	case grammar.OpTypeRayQueryKHR:
		return types.RayQuery
	}
	return types.Void
}

// The operands of OpTypeImage.
const (
	imageTexel = iota
	imageDim
	imageDepth
	imageArrayed
	imageMultisampled
	imageSampled
)

func imageTypeOf(m *ir.Module, typ ir.ID, kind types.Kind) types.Type {
	var traits types.Trait
	if m.Arg(typ, imageDepth) == 1 && kind == types.KindSampledImage {
		traits |= types.Shadow
	}
	if m.Arg(typ, imageArrayed) != 0 {
		traits |= types.Arrayed
	}
	if m.Arg(typ, imageMultisampled) != 0 {
		traits |= types.Multisampled
	}
	// Up to subpass inputs, the two enumerations agree.
	dim := types.Dim(min(m.Arg(typ, imageDim), ir.Word(types.DimTile)))
	return types.Image(kind, typeOf(m, m.Arg(typ, imageTexel)).Scalar(), dim, traits)
}
