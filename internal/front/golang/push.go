package golang

import (
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// pushConstant is a field that goes in the one block of push constants.
type pushConstant struct {
	object *types.Var
	t      *typ
	extent layout.Extent
	place  *place // filled in when the block is known
}

// declarePushBlock places the push constants in order, each at the next offset that suits it.
// OpenGL has none, and gets a uniform buffer in their place.
func (s *resourceSet) declarePushBlock() {
	if len(s.pushed) == 0 {
		return
	}
	var (
		placer  layout.Struct
		objects []*types.Var
		parts   []*typ
		offsets []int64
	)
	for i, p := range s.pushed {
		p.extent.Size = max(p.extent.Size, sizeOf(p.t))
		name := p.object.Name()
		if s.taken["push "+name] != nil { // in another embedded struct
			name += strconv.Itoa(i)
		}
		s.taken["push "+name] = p.object
		objects = append(objects, types.NewField(p.object.Pos(), p.object.Pkg(), name, p.t.source, false))
		parts, offsets = append(parts, p.t), append(offsets, int64(placer.Add(p.extent)))
	}
	block := s.block("Push", objects, parts, offsets)
	s.m.Decorate(block.id, grammar.DecorationBlock)
	class := grammar.StorageClassPushConstant
	if s.forOpenGL() {
		class = grammar.StorageClassUniform
	}
	r := s.interfaceVariable(types.NewVar(objects[0].Pos(), nil, "Push", nil), block, class)
	if r.isUniform = s.forOpenGL(); r.isUniform {
		s.m.Decorate(r.id, grammar.DecorationBinding, s.flatBinding(s.bindingRange().sets, 0, r.pos))
	}
	r.name, r.readOnly = "a push constant", "is the host's to set; copy it to a variable"
	for i, p := range s.pushed {
		*p.place = *r.whole().then(step{member: i}, block.fields[i].t)
	}
}

func (s *resourceSet) declareSpecConstant(object *types.Var, t *typ, tag settings) value {
	tag.allow("a specialization constant", "spec=", "default=")
	if t.kind > kindFloat {
		s.fail(spanOf(object), "a specialization constant must be a number or a bool, and %s is %s", object.Name(), s.spell(t.source))
	}
	number, _ := tag.number("spec")
	s.claim("the constant id "+strconv.Itoa(int(number)), object)
	initial := s.zero(t).id
	if text, given := tag.text("default"); given {
		initial = s.constant(s.evaluate(text, t, object), t, spanOf(object)).id
	}
	op := s.m.Op(initial) - grammar.OpConstantTrue + grammar.OpSpecConstantTrue
	id := s.m.Add(op, t.id, s.m.Args(initial)...)
	s.m.Name(id, object.Name())
	s.m.Decorate(id, grammar.DecorationSpecId, ir.Word(number))
	return value{t: t, id: id}
}

// evaluate reads the text of a constant expression in a field's tag.
func (s *resourceSet) evaluate(text string, t *typ, object *types.Var) constant.Value {
	result, err := types.Eval(token.NewFileSet(), object.Pkg(), token.NoPos, t.source.Underlying().String()+"("+text+")")
	if err != nil || result.Value == nil {
		s.fail(spanOf(object), "default=%s is not a constant of type %s", text, s.spell(t.source))
	}
	return result.Value
}
