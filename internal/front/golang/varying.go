package golang

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// interfaceVariable declares a global variable for a field, a parameter or a result.
func (c *compiler) interfaceVariable(object *types.Var, t *typ, class grammar.StorageClass) *root {
	id := c.m.Add(grammar.OpVariable, c.m.Pointer(class, t.id), ir.Word(class))
	c.m.SetPos(id, spanOf(object).Start)
	if name := object.Name(); name != "" && name != "_" {
		c.m.Name(id, name)
	}
	r := c.newRoot(root{name: object.Name(), pos: spanOf(object), id: id, class: class, t: t})
	c.describeGlobal(r)
	return r
}

// decorateBuiltIn applies a tag's "builtin=NAME", and returns which it names.
func (c *compiler) decorateBuiltIn(r *root, tag settings) grammar.BuiltIn {
	name, _ := tag.text("builtin")
	builtIn := grammar.KindBuiltIn.Named(name)
	if builtIn == nil {
		var names []string
		for _, each := range grammar.KindBuiltIn.Info().Enumerants {
			names = append(names, each.Name)
		}
		c.fail(tag.pos, "SPIR-V has no built-in variable %s%s", name, didYouMean(name, names))
	}
	c.unvouched = c.unvouched || tag.pos != nowhere && !strings.HasPrefix(c.sources.FileAt(tag.pos.Start).Name, "<")
	which := grammar.BuiltIn(builtIn.Value)
	if c.forOpenGL() && which == grammar.BuiltInVertexIndex {
		which = grammar.BuiltInVertexId
	} else if c.forOpenGL() && which == grammar.BuiltInInstanceIndex {
		which = grammar.BuiltInInstanceId
	}
	c.m.Decorate(r.id, grammar.DecorationBuiltIn, ir.Word(which))
	return which
}

// varyings hands out the locations of a stage's inputs, or of its outputs.
type varyings struct {
	*entryPoint
	class grammar.StorageClass
	next  uint32
	taken map[uint32]*types.Var
}

// maxLocations is far above what any device has.
const maxLocations = 1 << 12

var interpolations = [...]struct {
	word       string
	decoration grammar.Decoration
}{
	{"flat", grammar.DecorationFlat},
	{"noperspective", grammar.DecorationNoPerspective},
	{"centroid", grammar.DecorationCentroid},
	{"sample", grammar.DecorationSample},
}

func (e *entryPoint) varyings(class grammar.StorageClass) *varyings {
	return &varyings{entryPoint: e, class: class, taken: map[uint32]*types.Var{}}
}

func (e *entryPoint) graphicsArguments(params []*types.Var) (args []value) {
	if e.stage == front.Fragment {
		e.settings.allow("a fragment shader", "early_fragment_tests")
		if e.mode(grammar.ExecutionModeOriginUpperLeft); e.settings.has("early_fragment_tests") {
			e.mode(grammar.ExecutionModeEarlyFragmentTests)
		}
	} else if len(e.settings.words) > 0 {
		e.fail(e.settings.pos, "//gpu:vertex takes nothing after it")
	}
	inputs := e.varyings(grammar.StorageClassInput)
	for _, param := range params {
		t := e.usable(param.Type(), spanOf(param))
		args = append(args, value{t: t, id: inputs.read(param, t, settings{c: e.compiler})})
	}
	return args
}

func (v *varyings) read(object *types.Var, t *typ, tag settings) ir.ID {
	if !v.descends(object, t, tag) {
		return v.b.Load(v.declare(object, t, tag))
	}
	if t.id == 0 {
		return 0
	}
	return v.assemble(t, func(i int, part *typ) ir.ID { return v.read(t.structure().Field(i), part, v.tagOf(t.source, i)) })
}

func (e *entryPoint) writeOutputs(results []value) {
	outputs := e.varyings(grammar.StorageClassOutput)
	tag := settings{c: e.compiler}
	if e.stage == front.Vertex {
		if len(results) == 0 || results[0].t.id != e.m.Vector(e.m.Float(32), 4) {
			e.refuseSignature(spanOf(e.fn), "the first result must be the position, a gpu.Vec4")
		}
		tag.words = []string{"builtin=Position"}
	}
	for i, result := range results {
		object := e.fn.Signature().Results().At(i)
		if object.Name() == "" { // the host needs something to call it
			object = types.NewVar(object.Pos(), nil, "result"+strconv.Itoa(i), object.Type())
		}
		outputs.put(object, result, tag)
		tag.words = nil
	}
}

func (v *varyings) put(object *types.Var, result value, tag settings) {
	if !v.descends(object, result.t, tag) {
		v.b.Store(v.declare(object, result.t, tag), result.id)
		return
	}
	for i, field := range result.t.fields {
		if field.exists() {
			v.put(result.t.structure().Field(i), v.field(result, i, nowhere), v.tagOf(result.t.source, i))
		}
	}
}

// descends reads a tag's location, and reports whether the type's fields are the variables.
func (v *varyings) descends(object *types.Var, t *typ, tag settings) bool {
	if t.refers || t.hasString {
		v.refuseSignature(spanOf(object), "inputs and outputs cannot be or hold pointers, slices, strings or resources")
	}
	if location, given := tag.number("location"); given {
		v.next = location
	}
	if t.kind == kindStruct {
		tag.allow("a struct of inputs or outputs", "location=")
	}
	return t.kind == kindStruct || t.id == 0
}

func (v *varyings) declare(object *types.Var, t *typ, tag settings) ir.ID {
	r := v.interfaceVariable(object, t, v.class)
	if _, isBuiltIn := tag.text("builtin"); isBuiltIn {
		if tag.allow("a built-in variable", "builtin="); v.decorateBuiltIn(r, tag) == grammar.BuiltInFragDepth {
			v.mode(grammar.ExecutionModeDepthReplacing)
		}
	} else {
		tag.allow("an input or an output", "location=", "builtin=", "flat", "noperspective", "centroid", "sample")
		v.locate(r, object)
	}
	if (v.stage == front.Fragment) != (v.class == grammar.StorageClassInput) {
		return r.id // nothing is interpolated here, though the same struct may serve where it is
	}
	inner := t
	for inner.kind == kindArray {
		inner = inner.elem
	}
	if v.m.IsInt(inner.id) || v.m.Width(inner.id) == 64 {
		tag.words = []string{"flat"} // the only choice that SPIR-V gives them
	}
	for _, each := range interpolations {
		if tag.has(each.word) {
			v.m.Decorate(r.id, each.decoration)
		}
	}
	return r.id
}

func (v *varyings) locate(r *root, object *types.Var) {
	t, count := r.t, 1
	for ; t.kind == kindArray || t.kind == kindMatrix; t = t.elem {
		count *= t.length
	}
	direction := strings.ToLower(v.class.String())
	if t.kind == kindBool || t.kind == kindStruct {
		v.fail(spanOf(object), "an %s cannot have the type %s; use numbers, vectors, matrices, or arrays of them", direction, v.spell(r.t.source))
	}
	if uint64(v.next)+uint64(count) > maxLocations {
		v.fail(spanOf(object), "the %s %s would go past location %d", direction, object.Name(), maxLocations)
	}
	v.m.Decorate(r.id, grammar.DecorationLocation, ir.Word(v.next))
	if (v.stage == front.Fragment) == (v.class == grammar.StorageClassInput) {
		v.passed[v.next] = r
	}
	for range count {
		if other := v.taken[v.next]; other != nil {
			v.failWith([]note{{spanOf(other), other.Name() + " is declared here"}}, spanOf(object),
				"the %ss %s and %s both have location %d", direction, other.Name(), object.Name(), v.next)
		}
		v.taken[v.next] = object
		v.next++
	}
}
