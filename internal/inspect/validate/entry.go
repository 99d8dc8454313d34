package validate

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// entryChecker checks each entry point: its modes, its interface, and all that it reaches.
type entryChecker struct {
	*checker
	usage           []usage // as in checker.attributes
	locations       []uint8 // the components that are taken, by location and space
	claimedBuiltIns []claimedBuiltIn
}

// usage is what the entry points have found out about a global variable or a struct.
type usage struct {
	listedBy, usedBy int32  // the last entry point that did so
	locations        uint32 // that the struct takes, or zero
}

func (c *entryChecker) usageOf(id ir.ID) *usage { return &c.usage[c.defs[id].attributes] }

// entry is the entry point being checked.
type entry struct {
	*function
	inst   ir.ID
	number int32 // from one
	stage  stages

	pushConstants int // that it uses
}

func (c *entryChecker) check(shared *checker) {
	c.checker, c.usage = shared, ir.Zeroed(c.usage, len(shared.attributes))
	var all stages
	for i, id := range c.Sections[ir.EntryPoints] {
		if c.at(id); c.op != grammar.OpEntryPoint {
			continue
		}
		e := entry{function: &c.functions[c.defs[c.args[1]].block], inst: id, number: int32(i) + 1, stage: stageOf(grammar.ExecutionModel(c.args[0]))}
		all |= e.stage
		c.require(all&(taskNV|meshNV) == 0 || all&(taskEXT|meshEXT) == 0, "a module cannot mix NV and EXT task or mesh shaders")
		c.modeCombinations(&e)
		c.entryInterface(&e)
		c.followCalls(&e)
		c.unique = append(c.unique, id)
	}
	c.distinct(func(a, b ir.ID) int {
		name := func(id ir.ID) []ir.Word { return c.Args(id)[2 : len(c.Args(id))-len(c.interfaceOf(id))] }
		return cmp.Or(cmp.Compare(c.Arg(a, 0), c.Arg(b, 0)), slices.Compare(name(a), name(b)))
	}, "two entry points have the same name and execution model")
}

// followCalls checks each function that an entry point reaches.
func (c *entryChecker) followCalls(e *entry) {
	c.graph.Walk(c.Args(e.inst)[1:2], func(f *ir.Function) { c.reached(f.ID, e) }, func(caller, callee *ir.Function) {
		if c.shader {
			c.at(c.users[c.functions[c.defs[caller.ID].block].firstUse+slices.Index(c.graph.Uses(caller.ID), callee.ID)])
			c.fail("the call is recursive")
		}
	})
}

func (c *entryChecker) reached(id ir.ID, e *entry) {
	f := &c.functions[c.defs[id].block]
	for _, l := range c.limits[f.limits.start:f.limits.end] {
		c.withinLimit(l, e)
	}
	if f.meshOutputs != 0 {
		c.at(f.meshOutputs)
		c.meshCounts(e)
	}
	if f.unplannedJoin != 0 && e.modes&reconverges != 0 {
		c.at(f.unplannedJoin)
		c.fail("under MaximallyReconvergesKHR, paths meet only at loop headers, merge blocks, continue targets and cases")
	}
	for i, variable := range c.graph.Uses(id) {
		if n := c.usageOf(variable); c.defs[variable].role == roleVariable && n.usedBy != e.number {
			n.usedBy = e.number
			c.at(c.users[f.firstUse+i])
			c.usedVariable(variable, e)
		}
	}
}

func (c *entryChecker) usedVariable(variable ir.ID, e *entry) {
	class := c.classOf(variable)
	if c.usageOf(variable).listedBy != e.number && (c.Version >= grammar.V1_4 || class == grammar.StorageClassInput || class == grammar.StorageClassOutput) {
		c.fail("%v is used by an entry point that does not list it in its interface", variable)
	}
	if allowed := c.stagesWithClass(class); allowed&e.stage == 0 {
		c.inStages("the storage class "+class.String(), allowed, e)
	}
	if !c.vulkan {
		return
	}
	if class == grammar.StorageClassPushConstant {
		e.pushConstants++
		c.require(e.pushConstants == 1 || c.has(grammar.CapabilityPushConstantBanksNV),
			"in Vulkan, an entry point uses at most one push constant block")
	}
	for n := range builtInsOf(c.checker, variable) {
		c.builtInUse(n, variable, e)
	}
}

// singleClasses are the storage classes of which an entry point lists at most one variable.
var singleClasses = [...]grammar.StorageClass{
	grammar.StorageClassTaskPayloadWorkgroupEXT, grammar.StorageClassIncomingRayPayloadKHR, grammar.StorageClassHitAttributeKHR,
	grammar.StorageClassIncomingCallableDataKHR, grammar.StorageClassPushConstant,
}

func (c *entryChecker) entryInterface(e *entry) {
	var (
		listed    [len(singleClasses)]bool
		workgroup workgroupBlocks
	)
	c.locations, c.claimedBuiltIns = c.locations[:0], c.claimedBuiltIns[:0]
	for _, variable := range c.interfaceOf(e.inst) {
		class := c.classOf(variable)
		io := class == grammar.StorageClassInput || class == grammar.StorageClassOutput
		if c.defs[variable].role != roleVariable || !io && c.Version < grammar.V1_4 {
			c.fail("%v cannot be in an interface, which lists global variables: before SPIR-V 1.4, only inputs and outputs", variable)
		}
		n, usage := c.attributesOf(variable), c.usageOf(variable)
		if usage.listedBy == e.number {
			c.require(c.Version < grammar.V1_4 && (!c.vulkan || !n.has(decBuiltIn)), "the interface lists a variable twice")
			continue
		}
		usage.listedBy = e.number
		if i := slices.Index(singleClasses[:], class); i >= 0 {
			if listed[i] && (i == 0 || c.vulkan) && (class != grammar.StorageClassPushConstant || !c.has(grammar.CapabilityPushConstantBanksNV)) {
				c.fail("an entry point has at most one variable in %v", class)
			}
			listed[i] = true
		} else if class == grammar.StorageClassWorkgroup {
			workgroup.add(c.attributesOf(c.dataType(variable)).has(decBlock), n.has(decAliased))
		} else if io && c.vulkan {
			c.at(variable)
			c.stageVariable(e, n, class == grammar.StorageClassInput)
			c.at(e.inst)
		}
	}
	if workgroup.blocks > 0 {
		c.need("a Block in Workgroup", grammar.CapabilityWorkgroupMemoryExplicitLayoutKHR)
		c.require(!workgroup.plain, "if one Workgroup variable of an entry point is a Block, all must be")
		c.require(workgroup.blocks == 1 || !workgroup.unaliased || c.has(grammar.CapabilityUntypedPointersKHR),
			"several Workgroup blocks must all be Aliased")
	}
}

type workgroupBlocks struct {
	blocks           int
	plain, unaliased bool
}

func (w *workgroupBlocks) add(block, aliased bool) {
	if block {
		w.blocks++
	}
	w.plain, w.unaliased = w.plain || !block, w.unaliased || block && !aliased
}

// interfaceOf returns the variables that an OpEntryPoint lists.
func (c *entryChecker) interfaceOf(id ir.ID) []ir.ID {
	n, kinds := 2, c.Kinds(id)
	for n < len(kinds) && !kinds[n].IsID() {
		n++
	}
	return c.Args(id)[n:]
}
