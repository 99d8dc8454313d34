package golang

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// resourceSet declares the resources in an entry point's second parameter.
type resourceSet struct {
	*compiler
	taken    map[string]*types.Var // by a description of the binding or the constant
	pushed   []pushConstant
	bindings []binding
}

// resources returns the variables of a struct of resources. Entry points that take the same type share them.
func (c *compiler) resources(t *typ) *root {
	if _, seen := c.bundles[t]; !seen {
		c.bundles[t] = nil
		set := resourceSet{compiler: c, taken: map[string]*types.Var{}}
		r := set.declareAll(t)
		set.declarePushBlock()
		c.bundles[t], c.bound[t] = r, set.bindings
	}
	if c.bundles[t] == nil {
		panic(abandon{}) // its declaration had an error
	}
	return c.bundles[t]
}

func (s *resourceSet) declareAll(t *typ) *root {
	values, complete := make([]value, len(t.fields)), true
	r := s.newRoot(root{name: "the resources", t: t, field: func(i int, _ span) value { return values[i] }})
	for i, field := range t.fields {
		if field.t == nil {
			continue
		}
		complete = attempt(func() {
			v := s.declare(t.structure().Field(i), s.tagOf(t.source, i))
			if values[i] = v; v.place != nil && v.place.root != nil && v.t.kind != kindPointer {
				inner := v.place.root
				r.holdsStorage = r.holdsStorage || inner.holdsStorage || !v.t.refers && inner.field == nil && inner.readOnly == ""
			}
		}) && complete
	}
	if !complete {
		panic(abandon{})
	}
	return r
}

func (s *resourceSet) declare(object *types.Var, tag settings) value {
	t := s.usable(object.Type(), spanOf(object))
	held := t
	if t.kind == kindPointer {
		held = t.elem
	}
	_, isSpec := tag.text("spec")
	switch {
	case isHandle(t):
		return value{t: t, place: s.declareHandle(object, t, tag).whole()}
	case len(tag.words) == 0 && t.kind == kindStruct && (t.refers || object.Embedded() || hasTags(t)):
		return value{t: t, place: s.declareAll(t).whole()}
	case isSpec:
		return s.declareSpecConstant(object, t, tag)
	case t.kind == kindSlice && t.elem.refers || t.kind != kindSlice && held.refers:
		s.fail(spanOf(object), "%s holds a pointer, a slice or a resource, which a buffer cannot; make each its own field, or store an index", object.Name())
	case t.kind == kindSlice && t.elem.id == 0 || t.kind != kindSlice && held.id == 0:
		s.fail(spanOf(object), "%s has nothing in it, and a buffer cannot be empty", object.Name())
	case t.kind == kindSlice && (tag.has("push") || tag.has("uniform")):
		s.fail(spanOf(object), "only a storage buffer can have a length that varies; make %s an array, or remove uniform or push", object.Name())
	case tag.has("push"):
		tag.allow("a push constant", "push", "scalar")
		p := pushConstant{object, held, s.checkLayout(object, held, s.rulesOf(tag)), new(place)}
		s.pushed = append(s.pushed, p)
		return value{t: t, place: p.place}
	}
	return value{t: t, place: s.declareBuffer(object, held, tag)}
}

func hasTags(t *typ) bool {
	for i := range t.fields {
		if strings.Contains(t.structure().Tag(i), `gpu:"`) {
			return true
		}
	}
	return false
}

func (c *compiler) rulesOf(tag settings) layout.Rules {
	switch {
	case tag.has("scalar"):
		if c.forOpenGL() {
			c.fail(tag.pos, "OpenGL has no scalar layout; remove it from the tag, and add the padding that the errors then ask for")
		}
		return layout.Scalar
	case tag.has("uniform") || tag.has("push") && c.forOpenGL():
		return layout.Std140
	}
	return layout.Std430
}

func (s *resourceSet) claim(what string, object *types.Var) {
	if other := s.taken[what]; other != nil {
		s.failWith([]note{{spanOf(other), other.Name() + " is declared here"}}, spanOf(object), "%s and %s both have %s", other.Name(), object.Name(), what)
	}
	s.taken[what] = object
}

// bind gives a variable its set and binding, and the access that its tag asks for.
func (s *resourceSet) bind(r *root, object *types.Var, tag settings) {
	set, _ := tag.number("set")
	number, given := tag.number("binding")
	if !given {
		s.fail(spanOf(object), "the resource %s needs a tag that says where the host puts it, "+
			"such as `gpu:\"binding=0\"`, `gpu:\"uniform,binding=0\"`, `gpu:\"push\"` or `gpu:\"spec=0\"`", object.Name())
	}
	s.claim("set "+strconv.Itoa(int(set))+", binding "+strconv.Itoa(int(number)), object)
	s.bindings = append(s.bindings, binding{set, number, r})
	if s.forOpenGL() {
		s.m.Decorate(r.id, grammar.DecorationBinding, s.flatBinding(set, number, spanOf(object)))
	} else {
		s.m.Decorate(r.id, grammar.DecorationDescriptorSet, ir.Word(set))
		s.m.Decorate(r.id, grammar.DecorationBinding, ir.Word(number))
	}
	if r.writeOnly = tag.has("writeonly"); r.writeOnly {
		s.m.Decorate(r.id, grammar.DecorationNonReadable)
	}
	if tag.has("readonly") {
		r.readOnly = "is tagged readonly"
		s.m.Decorate(r.id, grammar.DecorationNonWritable)
	}
	if tag.has("coherent") {
		s.m.Decorate(r.id, grammar.DecorationCoherent)
	}
}

// block returns a struct type whose fields are those resources.
func (s *resourceSet) block(name string, objects []*types.Var, parts []*typ, offsets []int64) *typ {
	source := types.NewNamed(types.NewTypeName(0, nil, name, nil), types.NewStruct(objects, nil), nil)
	t := &typ{source: source, kind: kindStruct}
	for i, part := range parts {
		t.fields = append(t.fields, field{part, i})
	}
	return s.storedStruct(t, offsets)
}

func (s *resourceSet) declareBuffer(object *types.Var, t *typ, tag settings) *place {
	class, decoration := grammar.StorageClassUniform, grammar.DecorationBlock
	if tag.has("uniform") {
		tag.allow("a uniform buffer", "uniform", "set=", "binding=", "scalar")
	} else if tag.allow("a buffer", "uniform", "push", "spec=", "set=", "binding=", "scalar", "readonly", "writeonly", "coherent"); s.m.Version >= grammar.V1_3 {
		class = grammar.StorageClassStorageBuffer
	} else {
		decoration = grammar.DecorationBufferBlock
	}
	s.checkLayout(object, t, s.rulesOf(tag))
	var block *typ
	switch t.kind {
	case kindStruct:
		block = s.storedStruct(t, offsetsOf(t))
	case kindSlice:
		t = s.storedArray(t, unsized)
		fallthrough
	default:
		block = s.block(object.Name(), []*types.Var{object}, []*typ{t}, []int64{0})
	}
	s.m.Decorate(block.id, decoration)
	r := s.interfaceVariable(object, block, class)
	if s.bind(r, object, tag); tag.has("uniform") {
		r.isUniform, r.readOnly = true, "is a uniform buffer; make it a storage buffer by removing uniform from its tag"
	}
	if t.kind == kindStruct {
		return r.whole()
	}
	return r.whole().then(step{}, block.fields[0].t)
}
