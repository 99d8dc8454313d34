package validate

import (
	"fmt"
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

func (c *checker) header() {
	if c.Version&^0xff00 != grammar.V1_0 || c.Version > grammar.Latest {
		c.mismatch("the header has an unknown version", "1.0 to "+grammar.Latest.String(), fmt.Sprintf("%#08x", uint32(c.Version)))
	}
	if env := c.options.Env; c.Version > env.SPIRV {
		c.mismatch("the SPIR-V version is too new for "+env.String(), "at most "+env.SPIRV.String(), c.Version.String())
	}
	if bound, decoded := c.DecodedBound(); decoded {
		c.atMost("ids in the header's bound", maxBound, int(min(bound, math.MaxInt32)))
		c.decodedIDs(bound)
	} else if c.Len() > maxBound {
		var numbering ir.Numbering
		numbering.Build(c.Module)
		c.atMost("ids", maxBound, int(numbering.Bound))
	}
}

// decodedIDs checks the numbers that the binary had for its results.
func (c *checker) decodedIDs(bound uint32) {
	c.numbers = ir.Zeroed(c.numbers, int(bound/64+1))
	for id := range ir.ID(c.Len()) {
		number := c.Decoded(id)
		if number == 0 || c.Op(id) == ir.OpPending {
			continue
		}
		if number >= bound {
			c.at(id)
			c.mismatch("the result id is not below the header's bound", fmt.Sprint("less than ", bound), fmt.Sprint(number))
		}
		if c.numbers[number/64]&(1<<(number%64)) != 0 {
			c.at(id)
			c.fail("%v is defined more than once", id)
		}
		c.numbers[number/64] |= 1 << (number % 64)
	}
}

// refersForward reports whether a section names what is defined only after it.
func refersForward(section ir.Section) bool {
	return section == ir.EntryPoints || section == ir.ExecutionModes || section == ir.Names || section == ir.Annotations
}

// preamble checks the sections before the globals, as far as it can without those.
func (c *checker) preamble() {
	c.declarations()
	for section := range ir.Globals {
		for _, id := range c.Sections[section] {
			if c.plainAnnotation(id, section) {
				continue
			}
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
			c.operands()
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
	c.gatherDecorations()
}

func (c *checker) globals() {
	for i, f := range c.Functions {
		c.at(f.ID)
		c.claim(f.ID, roleFunction).block = int32(i)
	}
	for _, id := range c.Sections[ir.Globals] {
		c.at(id)
		c.instruction(global)
	}
	c.at(0)
	c.atMost("global variables", maxGlobalVariables, len(c.variables))
	c.uniqueTypes()
}

// forwardReferences finishes the instructions that had to wait for the whole module.
func (c *checker) forwardReferences() {
	for section := range ir.Globals {
		if refersForward(section) {
			for _, id := range c.Sections[section] {
				switch plain := c.plainTarget(id); {
				case !plain:
					c.allDefined(id)
				case section == ir.Names:
					continue
				default:
					c.at(id)
				}
				c.rule = c.ruleOf(c.op)
				c.apply(c.rule)
			}
		}
	}
	c.uniqueModes()
	for _, id := range c.late {
		c.allDefined(id)
	}
}

func (c *checker) allDefined(id ir.ID) {
	c.at(id)
	for i, kind := range c.Kinds(id) {
		if kind.IsID() && c.facts[c.args[i]].role <= roleForward {
			c.undefined(c.args[i])
		}
	}
}

// checkLater is the rule of an instruction that may name anything in the module.
func (c *checker) checkLater() { c.late = append(c.late, c.inst) }

func (c *checker) memoryModel() {
	c.require(!c.hasMemoryModel, "a module has only one OpMemoryModel")
	c.hasMemoryModel, c.addressing, c.model = true, grammar.AddressingModel(c.args[0]), grammar.MemoryModel(c.args[1])
	c.require(c.model == grammar.MemoryModelVulkan || !c.has(grammar.CapabilityVulkanMemoryModel),
		"the capability VulkanMemoryModel needs the Vulkan memory model")
	switch c.options.Env.API {
	case target.Vulkan:
		c.require(!c.physical(), "Vulkan needs the Logical or PhysicalStorageBuffer64 addressing model")
	case target.OpenCL:
		c.require(c.physical() && c.model == grammar.MemoryModelOpenCL, "OpenCL needs physical addressing and the OpenCL memory model")
	}
}

// physical reports whether every pointer is an address.
func (c *checker) physical() bool {
	return c.addressing == grammar.AddressingModelPhysical32 || c.addressing == grammar.AddressingModelPhysical64
}

func (c *checker) handleAddressing() {
	c.require(c.handleBits == 0, "a module has only one OpSamplerImageAddressingModeNV")
	c.handleBits = uint64(c.args[0])
	c.require(c.handleBits == 32 || c.handleBits == 64, "handles have 32 or 64 bits")
}

func (c *checker) source() {
	if len(c.args) > 2 {
		c.wantOp(2, grammar.OpString)
	}
}

func (c *checker) line() { c.wantOp(0, grammar.OpString) }

// memberIndex checks operands that are a struct type and the index of one of its members.
func (c *checker) memberIndex() { c.member(0) }

func (c *checker) member(n int) {
	c.inRange("the member index", uint64(c.args[n+1]), uint64(len(c.Args(c.wantOp(n, grammar.OpTypeStruct)))))
}
