package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// refersForward reports whether a section names what is defined only after it.
func refersForward(section ir.Section) bool {
	return section == ir.EntryPoints || section == ir.ExecutionModes || section == ir.Names || section == ir.Annotations
}

// checkPreamble checks the sections before the globals, as far as it can without those.
func checkPreamble(c *checker) {
	readCapabilities(c)
	for section := range ir.Globals {
		for rest := c.Sections[section]; len(rest) > 0; rest = rest[1:] {
			if rest = claimPlain(c, section, rest); len(rest) == 0 {
				break
			}
			id := rest[0]
			c.at(id)
			if ir.SectionOf(c.op) != section {
				c.fail("%v is out of order: it belongs in another section of the module", c.op)
			}
			c.rule = &noOperandRules
			if c.wellFormed(); !refersForward(section) {
				c.rule = c.ruleOf(c.op)
			}
			if !c.isAvailable(c.op) {
				c.available()
			}
			if !c.plainOperands() {
				c.operands()
			}
			c.apply(c.rule)
			c.claim(id, roleOther)
		}
	}
	c.at(0)
	c.require(c.hasMemoryModel, "the module has no OpMemoryModel")
	c.require(len(c.Sections[ir.EntryPoints]) > 0 || c.has(grammar.CapabilityLinkage) || c.has(grammar.CapabilityGraphARM),
		"a module needs an OpEntryPoint, unless it has the capability Linkage")
	c.require(!c.has(grammar.CapabilityBindlessTextureNV) || c.handleBits != 0,
		"the capability BindlessTextureNV needs OpSamplerImageAddressingModeNV")
	gatherDecorations(c)
}

func checkGlobals(c *checker) {
	for i, f := range c.Functions {
		c.at(f.ID)
		c.claim(f.ID, roleFunction).block = int32(i)
	}
	for _, id := range c.Sections[ir.Globals] {
		if !plainGlobal(c, id) {
			c.at(id)
			c.instruction(global)
		}
	}
	c.at(0)
	c.atMost("global variables", maxGlobalVariables, len(c.variables))
	checkUniqueTypes(c)
}

// checkForwardReferences finishes the instructions that had to wait for the whole module.
func checkForwardReferences(c *checker) {
	for section := range ir.Globals {
		if !refersForward(section) {
			continue
		}
		for rest := skipPlain(c, c.Sections[section]); len(rest) > 0; rest = skipPlain(c, rest[1:]) {
			checkAllDefined(c, rest[0])
			c.rule = c.ruleOf(c.op)
			c.apply(c.rule)
		}
	}
	checkUniqueModes(c)
	for _, id := range c.late {
		checkAllDefined(c, id)
	}
}

func checkAllDefined(c *checker, id ir.ID) {
	c.at(id)
	for i, kind := range c.Kinds(id) {
		if kind.IsID() && c.defs[c.args[i]].role <= roleForward {
			c.undefined(c.args[i])
		}
	}
}

func checkMemoryModel(c *checker) {
	c.require(!c.hasMemoryModel, "a module has only one OpMemoryModel")
	c.hasMemoryModel, c.addressing, c.model = true, grammar.AddressingModel(c.args[0]), grammar.MemoryModel(c.args[1])
	c.require(c.model == grammar.MemoryModelVulkan || !c.has(grammar.CapabilityVulkanMemoryModel),
		"the capability VulkanMemoryModel needs the Vulkan memory model")
	switch c.options.Env.API {
	case target.Vulkan:
		c.require(!physical(c), "Vulkan needs the Logical or PhysicalStorageBuffer64 addressing model")
	case target.OpenCL:
		c.require(physical(c) && c.model == grammar.MemoryModelOpenCL, "OpenCL needs physical addressing and the OpenCL memory model")
	}
}

// physical reports whether every pointer is an address.
func physical(c *checker) bool {
	return c.addressing == grammar.AddressingModelPhysical32 || c.addressing == grammar.AddressingModelPhysical64
}

func checkHandleAddressing(c *checker) {
	c.require(c.handleBits == 0, "a module has only one OpSamplerImageAddressingModeNV")
	c.handleBits = uint64(c.args[0])
	c.require(c.handleBits == 32 || c.handleBits == 64, "handles have 32 or 64 bits")
}

func checkSource(c *checker) {
	if len(c.args) > 2 {
		c.wantOp(2, grammar.OpString)
	}
}

func checkLine(c *checker) { c.wantOp(0, grammar.OpString) }

// checkMemberIndex checks operands that are a struct type and the index of one of its members.
func checkMemberIndex(c *checker) { checkMember(c, 0) }

func checkMember(c *checker, n int) {
	c.inRange("the member index", uint64(c.args[n+1]), uint64(len(c.Args(c.wantOp(n, grammar.OpTypeStruct)))))
}
