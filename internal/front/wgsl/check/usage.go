package check

import (
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/ir"
)

const numStages = 3

// stages is in the order of their attributes.
var stages = [numStages]front.Stage{front.Vertex, front.Fragment, front.Compute}

// usage records what each function does, for the rules about whole call trees.
type usage struct {
	lastUse   []int32                // by declaration: its last place in Uses, plus one
	accesses  []types.Access         // beside Uses
	forbidden [][numStages]syntax.ID // by function: the first thing in it that each stage cannot do
	reaching  map[[2]syntax.ID]types.Access
	walker    program.Walker
}

func (u *usage) reset(nodes int) {
	u.lastUse, u.accesses, u.forbidden = ir.Zeroed(u.lastUse, nodes), u.accesses[:0], u.forbidden[:0]
	clear(u.reaching)
}

// use notes that the function names a module-scope variable or another function.
func (c *Checker) use(at, decl syntax.ID) {
	if c.usage.lastUse[decl] > c.body.function.FirstUse || decl == c.body.function.Decl {
		return
	}
	c.Uses, c.usage.accesses = append(c.Uses, decl), append(c.usage.accesses, 0)
	c.usage.lastUse[decl] = int32(len(c.Uses))
	switch info := c.Info(decl); {
	case info.Class == program.Declared:
		f, callee := c.body.function, c.Function(decl)
		f.Collective, f.Branches = f.Collective|callee.Collective, f.Branches || callee.Branches
	case info.Space == types.Workgroup:
		c.forbid(at, front.Vertex, front.Fragment)
	case info.Space == types.Storage && info.Access&types.Write != 0,
		info.Type.Kind() == types.Textures && info.Type.Texture().Access&types.Write != 0:
		c.forbid(at, front.Vertex)
	}
}

// forbid notes that the function does something that some stages cannot.
func (c *Checker) forbid(at syntax.ID, where ...front.Stage) {
	if c.body.function == nil {
		return
	}
	for _, stage := range where {
		if first := &c.usage.forbidden[len(c.Functions)-1][slices.Index(stages[:], stage)]; *first == 0 {
			*first = at
		}
	}
}

// accessed notes that memory is read or written through a reference or a pointer.
func (c *Checker) accessed(view syntax.ID, access types.Access) {
	info := c.Info(view)
	if c.Kind(info.Root) == syntax.Param {
		c.Info(info.Root).Access |= access
	} else if place := c.usage.lastUse[info.Root]; place != 0 && c.body.function != nil {
		c.usage.accesses[place-1] |= access
	}
}

// accessIn returns what a function, and those that it calls, do with a module-scope variable.
func (c *Checker) accessIn(f *program.Function, variable syntax.ID) types.Access {
	key := [2]syntax.ID{f.Decl, variable}
	access, known := c.usage.reaching[key]
	if known {
		return access
	}
	for i := f.FirstUse; i < f.EndUse; i++ {
		if use := c.Uses[i]; use == variable {
			access |= c.usage.accesses[i]
		} else if c.Kind(use) == syntax.Function {
			access |= c.accessIn(c.Function(use), variable)
		}
	}
	if c.usage.reaching == nil {
		c.usage.reaching = map[[2]syntax.ID]types.Access{}
	}
	c.usage.reaching[key] = access
	return access
}

func conflict(a, b types.Access) bool { return a != 0 && b != 0 && (a|b)&types.Write != 0 }

// passPointers is the alias analysis of one call: the function must not reach the same variable
// by two ways if it writes through either.
func (c *Checker) passPointers(call syntax.ID, f *program.Function) {
	type passed struct {
		arg    syntax.ID
		access types.Access
	}
	earlier := make([]passed, 0, 8)
	for arg, param := c.Node(call).B, c.Node(f.Decl).A; arg != 0; arg, param = c.Node(arg).Next, c.Node(param).Next {
		if c.Info(arg).Type.Kind() != types.Pointer {
			continue
		}
		root, access := c.Info(arg).Root, c.Info(param).Access
		c.accessed(arg, access)
		if i := slices.IndexFunc(earlier, func(p passed) bool { return c.Info(p.arg).Root == root && conflict(p.access, access) }); i >= 0 {
			c.errorf(arg, "two arguments point into '%s', and '%s' writes through one of them", root, f.Decl)
			c.notef(earlier[i].arg, "this is the other")
		} else if c.Node(root).Flags&syntax.Global != 0 && conflict(access, c.accessIn(f, root)) {
			c.errorf(arg, "'%s' reaches '%s' both by name and through this pointer, and writes to it", f.Decl, root)
		}
		earlier = append(earlier, passed{arg, access})
	}
}

// checkReach checks what an entry point uses, directly or through calls.
func (c *Checker) checkReach(entry *program.Function) {
	var immediate syntax.ID
	var bound slotIndex
	for _, id := range c.usage.walker.Reach(&c.Program, entry.Decl) {
		switch info := c.Info(id); {
		case info.Class == program.Declared:
			c.checkStage(entry, &c.usage.forbidden[info.Index][slices.Index(stages[:], entry.Stage)], id)
		case info.Space == types.Immediate && immediate != 0:
			c.errorf(entry.Decl, "'%s' uses two immediate variables, '%s' and '%s'", entry.Decl, immediate, id)
		case info.Space == types.Immediate:
			immediate = id
		}
		if c.Kind(id) != syntax.Var {
			continue
		}
		if a := c.AttributesOf(id); !a.Broken && a.Has(program.Group) && a.Has(program.Binding) {
			group, binding := a.Numbers[program.Group], a.Numbers[program.Binding]
			if other := bound.put(group, binding, id); other != 0 {
				c.errorf(id, "'%s' and '%s' both have @group(%d) @binding(%d), and '%s' uses both", id, other, group, binding, entry.Decl)
				c.notef(other, "'%s' is declared here", other)
				a.Broken = true
			}
		}
	}
}

func (c *Checker) checkStage(entry *program.Function, forbidden *syntax.ID, function syntax.ID) {
	at := *forbidden
	switch info := c.Info(at); {
	case at == 0:
		return
	case c.Kind(at) == syntax.Discard:
		c.errorf(at, "a %s shader cannot discard", entry.Stage)
	case info.Class == program.Builtin:
		c.errorf(at, "a %s shader cannot call '%s'", entry.Stage, at)
	case c.Info(c.Node(at).B).Space == types.Workgroup:
		c.errorf(at, "a %s shader cannot use '%s', which is workgroup memory", entry.Stage, at)
	default:
		c.errorf(at, "a %s shader cannot use '%s', because that can be written", entry.Stage, at)
	}
	if *forbidden = 0; function != entry.Decl {
		c.notef(entry.Decl, "the %s shader '%s' leads to a call of '%s'", entry.Stage, entry.Decl, function)
	}
}
