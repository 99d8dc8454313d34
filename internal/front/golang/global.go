package golang

import (
	"cmp"
	"go/types"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/front/golang/initial"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// To a shader a package-level variable is a constant: the value that it has when main starts.

const globalIsReadOnly = "is a package-level variable, which invocations cannot share; put it in a buffer or in shared memory"

// global turns the value of one package-level variable, and all that it refers to, into constants.
type global struct {
	*compiler
	object *types.Var
	name   string
	value  value
	used   span // the use that is being compiled

	tables  map[*typ]*table           // the elements of its slices, and what its pointers point to
	targets map[*initial.Value]*place // of its pointers
}

func (c *compiler) global(object *types.Var, pos span) value {
	g, seen := c.globals[object]
	if !seen {
		c.globals[object] = nil
		g = c.defineGlobal(object, pos)
		c.globals[object] = g
	}
	if g == nil {
		panic(abandon{}) // its definition had an error
	}
	return g.value
}

func (c *compiler) defineGlobal(object *types.Var, pos span) *global {
	g := &global{compiler: c, object: object, name: c.nameOf(object), used: pos, tables: map[*typ]*table{}, targets: map[*initial.Value]*place{}}
	t := c.usable(object.Type(), pos)
	if c.origins[object.Pkg()] != fromUser {
		c.fail(pos, "%s is not available on a device", g.name)
	}
	if c.evaluator == nil {
		c.evaluator = initial.New(c.ctx, initial.Program{
			Info: &c.info, Packages: c.packages, Funcs: c.funcs, Captures: c.capturesOf, Fold: newFolder(c).fold,
			IsEntryPoint: func(fn *types.Func) bool { return c.stageOf(fn) != nil },
		})
	}
	g.value = g.variable(c.evaluator.Value(object), t, g.name).contents(t)
	return g
}

func (g *global) requireKnown(v *initial.Value) {
	if v.Unknown == nil {
		return
	}
	why := note{spanOf(g.object), v.Unknown.Text}
	if v.Unknown.At != nil {
		why.pos = spanOf(v.Unknown.At)
	}
	if v.Unknown.Changed {
		g.failWith([]note{why}, g.used, "%s is a package-level variable that changes, and a device would not see that; "+
			"put it in a buffer or in shared memory", g.name)
	}
	g.failWith([]note{why}, g.used, "the value of %s cannot be worked out at compile time; compute it on the host, and pass it in a buffer", g.name)
}

// variable returns read-only memory that holds a value.
func (g *global) variable(v *initial.Value, t *typ, name string) *place {
	r := g.newRoot(root{name: name, pos: spanOf(g.object), class: grammar.StorageClassPrivate, t: t, readOnly: globalIsReadOnly})
	switch g.requireKnown(v); {
	case t.isAggregate():
		g.split(r, v.Parts)
	case t.refers:
		r.cell = &cell{value: g.reference(v, t)}
	case t.id != 0:
		r.id = g.m.Add(grammar.OpVariable, g.m.Pointer(r.class, t.id), ir.Word(r.class), g.data(v, t))
		g.m.Name(r.id, name)
		g.describeGlobal(r)
	}
	return r.whole()
}

// split gives an aggregate its parts, each when it is first used, since they may lead back to it.
func (g *global) split(r *root, parts []initial.Value) {
	made := make([]value, len(parts))
	r.field = func(i int, pos span) value {
		if made[i].t != nil {
			return made[i]
		}
		t := r.t.elem
		if g.used = cmp.Or(pos, g.used); t == nil {
			t = r.t.fields[i].t
		}
		if t.refers || t.hasArray {
			made[i] = g.variable(&parts[i], t, partName(r.name, r.t, i)).contents(t)
		} else {
			made[i] = value{t: t, id: g.data(&parts[i], t)}
		}
		return made[i]
	}
}

// data returns the constant for a value that holds no references.
func (g *global) data(v *initial.Value, t *typ) ir.ID {
	switch g.requireKnown(v); {
	case t.kind == kindString:
		return g.stringConstant(v.Text, g.used)
	case t.kind == kindInt && !g.fits(v.Bits, t):
		g.fail(g.used, "%s holds a number that overflows %s, which is 32 bits on a device; use a sized type such as int64", g.name, g.spell(t.source))
	case t.kind <= kindFloat:
		return g.m.Const(t.id, g.bitsOf(v, t))
	case t.id == 0:
		return 0
	case isZero(v):
		return g.m.Null(t.id)
	case t.length > ir.MaxOperands:
		g.fail(g.used, "%s has an array of more than the %d elements that SPIR-V allows in a constant; use a buffer", g.name, ir.MaxOperands)
	}
	parts := idsIn(mapParts(t, func(i int, part *typ) value { return value{id: g.data(&v.Parts[i], part)} }))
	return g.m.Intern(grammar.OpConstantComposite, t.id, slices.DeleteFunc(parts, func(id ir.ID) bool { return id == 0 })...)
}

// bitsOf returns a number or a bool as the IR holds it.
func (c *compiler) bitsOf(v *initial.Value, t *typ) uint64 {
	if t.kind == kindFloat && c.m.Width(t.id) == 32 {
		return uint64(math.Float32bits(float32(v.Float())))
	}
	return v.Bits
}

func isZero(v *initial.Value) bool {
	return v.Unknown == nil && v.Bits == 0 && v.Text == "" && !slices.ContainsFunc(v.Parts, func(part initial.Value) bool { return !isZero(&part) })
}

func (g *global) reference(v *initial.Value, t *typ) value {
	switch g.requireKnown(v); {
	case t.opaque:
		g.fail(g.used, "%s holds a %s, which a shader gets only from the host; make it a resource", g.name, g.spell(t.source))
	case v.Func != nil:
		return g.function(v.Func, t)
	case v.Target != nil:
		return value{t: t, place: g.target(v.Target, t.elem)}
	case v.Parts != nil:
		return g.slice(v, t)
	}
	return value{t: t}
}

func (g *global) tableOf(elem *typ) *table {
	if g.tables[elem] == nil {
		g.tables[elem] = g.newTable(g.name, elem, globalIsReadOnly)
		g.tables[elem].root.pos = spanOf(g.object)
	}
	return g.tables[elem]
}

func (g *global) target(v *initial.Value, t *typ) *place {
	switch {
	case g.targets[v] != nil:
	case t.id == 0 || t.hasArray:
		g.targets[v] = new(place) // first, since a pointer may point to itself
		*g.targets[v] = *g.variable(v, t, g.name)
		g.targets[v].root.isCopy = true
	default:
		table := g.tableOf(t)
		index := table.add(1, func(int) ir.ID { return g.data(v, t) }, g.used)
		g.targets[v] = table.root.whole().then(step{index: g.m.ConstInt(int32(index))}, t)
	}
	return g.targets[v]
}

func (g *global) slice(v *initial.Value, t *typ) value {
	backing, offset, result := v.Backing(), 0, value{t: t}
	if t.elem.refers {
		result.place = g.variable(new(initial.Composite(backing)), g.arrayOf(t.elem, int64(len(backing)), g.used), g.name)
		result.place.root.isCopy = true
	} else {
		table := g.tableOf(t.elem)
		result.place, offset = table.root.whole(), table.add(len(backing), func(i int) ir.ID { return g.data(&backing[i], t.elem) }, g.used)
	}
	result.window = &window{g.m.ConstInt(int32(offset)), g.m.ConstInt(int32(len(v.Parts))), g.m.ConstInt(int32(len(backing)))}
	return result
}

func (g *global) function(fn *initial.Func, t *typ) value {
	v := value{t: t}
	switch {
	case fn.Unbound:
		v.code = g.methodExpression(fn.Declared)
	case fn.Literal != nil:
		outer := &callee{name: g.name, pkg: g.object.Pkg(), changed: g.changesIn(fn.Literal)}
		if fn.Declared != nil {
			outer = g.calleeOf(fn.Declared, fn.TypeArgs, g.used)
		}
		v.code = g.literalIn(outer, fn.Literal)
		for _, captured := range fn.Captured {
			own := g.usable(outer.bindings.Apply(captured.Variable.Type()), g.used)
			v.parts = append(v.parts, value{t: g.lookUp(types.NewPointer(own.source)), place: g.target(captured.Storage, own)})
		}
	case fn.Declared == nil: // the body of a loop, which has ended
	default:
		if v.code = g.calleeOf(fn.Declared, fn.TypeArgs, g.used); fn.Receiver != nil {
			v.parts = []value{g.bound(fn.Receiver, g.usable(v.code.bindings.Apply(v.code.signature.Recv().Type()), g.used))}
		}
	}
	return v
}

// bound returns a settled value.
func (g *global) bound(v *initial.Value, t *typ) value {
	switch {
	case t.isAggregate():
		return g.variable(v, t, g.name).contents(t)
	case t.refers:
		return g.reference(v, t)
	}
	return value{t: t, id: g.data(v, t)}
}
