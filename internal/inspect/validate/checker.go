package validate

import (
	"github.com/goshade/goshade/internal/spv/analysis"
	"slices"

	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// checker is what every rule can see. A failed rule panics with its *Error.
type checker struct {
	*ir.Module
	options Options
	rules   []*rule // refers to rules; a direct reference would be an initialization cycle
	declared
	current
	body
	collected

	defs       []definition // by ID
	attributes []attributes

	// Answers that few modules need, kept when first worked out.
	positions []int32           // by ID: see positionOf
	matched   map[[2]ir.ID]bool // see logicallyMatch
}

// body says where in a function the walk is.
type body struct {
	function   *function // nil outside one
	returns    ir.ID
	block      int32 // the current one, counted through the module; zero outside a function
	firstBlock int32
	dominator  int32 // the current block's immediate one, or zero
	dominators ir.Dominators
}

// collected holds what rules set aside for the checks that follow the walk.
type collected struct {
	functions    []function // as in Module.Functions
	graph        analysis.CallGraph
	users        []ir.ID // for each of graph.AllUses: the first instruction of its function that names it
	limits       []limited
	phis         []ir.ID // of the current function
	variables    []ir.ID // the global ones
	unique       []ir.ID // instructions that must differ from each other
	late         []ir.ID // instructions whose operands may be defined anywhere
	addressTypes []ir.ID // pointers to PhysicalStorageBuffer that some value has as its type
	described    []ir.ID // instructions of NonSemantic.Shader.DebugInfo
}

// function is what the entry points need to know of a function.
type function struct {
	firstUse             int // in collected.users
	limits               span
	models               stages // for which it is an entry point
	modes                modes
	localSize            ir.ID  // the execution mode that gives it
	vertices, primitives uint32 // the most that it outputs
	meshOutputs          ir.ID  // the last OpSetMeshOutputsEXT in it
	unplannedJoin        ir.ID  // a label or a branch where paths meet with no merge
	called               bool
}

// span is a function's part of a collected list.
type span struct{ start, end int }

func (c *checker) reset(m *ir.Module, options Options) {
	if options.Env == (target.Env{}) {
		options.Env = target.Any
	}
	c.Module, c.options, c.current = m, options, current{}
	c.rules = rules[:]
	c.declared = declared{vulkan: options.Env.API == target.Vulkan}
	c.function, c.block, c.firstBlock, c.dominator = nil, 0, 1, 0
	c.defs, c.attributes = ir.Zeroed(c.defs, m.Len()), append(c.attributes[:0], attributes{})
	c.functions = ir.Zeroed(c.functions, len(m.Functions))
	c.users, c.limits, c.described = c.users[:0], c.limits[:0], c.described[:0]
	c.variables, c.unique, c.late, c.addressTypes = c.variables[:0], c.unique[:0], c.late[:0], c.addressTypes[:0]
	c.positions = c.positions[:0]
	clear(c.matched)
}

// use notes that the current function names a global variable or calls a function.
func (c *checker) use(id ir.ID) {
	if c.function == nil {
		return
	}
	if c.graph.Use(id); len(c.users) < len(c.graph.AllUses()) {
		c.users = append(c.users, c.inst)
	}
}

// restrict notes that the current function is under a limit.
func (c *checker) restrict(l *limit) {
	if c.function == nil {
		return
	}
	for _, known := range c.limits[c.function.limits.start:] {
		if known.limit == l {
			return
		}
	}
	c.limits = append(c.limits, limited{c.inst, l})
}

// distinct fails with the rule if two instructions in c.unique compare equal, and then empties it.
func (c *checker) distinct(compare func(a, b ir.ID) int, rule string) {
	slices.SortFunc(c.unique, compare)
	for i := 1; i < len(c.unique); i++ {
		if a, b := c.unique[i-1], c.unique[i]; compare(a, b) == 0 {
			c.at(max(a, b))
			c.mismatch(rule, "", "")
		}
	}
	c.unique = c.unique[:0]
}
