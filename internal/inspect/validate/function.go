package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// function is what the entry points need to know of a function.
type function struct {
	calls, uses, limits  span
	models               stages // for which it is an entry point
	modes                modes
	localSize            ir.ID  // the execution mode that gives it
	vertices, primitives uint32 // the most that it outputs
	meshOutputs          ir.ID  // the last OpSetMeshOutputsEXT in it
	unplannedJoin        ir.ID  // a label or a branch where paths meet with no merge
	called               bool
	entered, left        int32 // the last entry point whose walk did so
}

// span is a function's part of one of the checker's lists.
type span struct{ start, end int }

type call struct {
	inst   ir.ID
	callee int32
}

// use is a function's first use of a global variable.
type use struct{ inst, variable ir.ID }

// body is the state for the function being checked.
type body struct {
	function   *function // nil outside one
	returns    ir.ID
	block      int32 // the current one, counted through the module; zero outside a function
	firstBlock int32
	blocks     []ir.Block
	phis       []ir.ID

	cfg        ir.CFG
	dominators ir.Dominators
	structure
}

func (c *checker) allFunctions() {
	definitions := false
	for i, f := range c.Functions {
		c.strays(f.ID, true)
		c.function = &c.functions[i]
		c.function.calls.start, c.function.uses.start, c.function.limits.start = len(c.calls), len(c.uses), len(c.limits)
		c.functionHead(f)
		imported := c.noteOf(f.ID).has(decImport)
		c.require(imported == (len(f.Blocks) == 0), "a function has a body unless, and only unless, its linkage is Import")
		c.require(!imported || !definitions, "function declarations come before definitions")
		definitions = !imported
		c.require(f.End != 0, "the function has no OpFunctionEnd")
		c.functionBody(f)
		c.strays(f.End, false)
		c.function.calls.end, c.function.uses.end, c.function.limits.end = len(c.calls), len(c.uses), len(c.limits)
		c.function, c.block, c.firstBlock = nil, 0, c.firstBlock+int32(len(f.Blocks))+1
	}
	c.strays(0, true)
}

// strays checks the instructions that stand before id but in no block.
func (c *checker) strays(id ir.ID, betweenFunctions bool) {
	if c.Strays == nil {
		return
	}
	for _, stray := range c.Strays[id] {
		if c.at(stray); !ir.IsLine(c.op) && (!betweenFunctions || !c.isDebugInfo(stray)) {
			c.fail("%v cannot stand here, outside any block", c.op)
		}
		c.instruction(global)
	}
}

// structural checks an instruction that the layout of a function calls for.
func (c *checker) structural(id ir.ID, op grammar.Op) {
	c.at(id)
	c.rule = c.ruleOf(op)
	if c.op != op {
		c.mismatch("the function is laid out wrongly", op.String(), c.op.String())
	}
	c.wellFormed()
	c.operands()
}

func (c *checker) functionHead(f *ir.Function) {
	c.structural(f.ID, grammar.OpFunction)
	types := c.Args(c.wantOp(1, grammar.OpTypeFunction))
	c.sameType("the result", types[0], c.typ)
	c.equal("parameters", len(types)-1, len(f.Params))
	c.returns, c.block = c.typ, c.firstBlock
	for i, param := range f.Params {
		c.strays(param, false)
		c.structural(param, grammar.OpFunctionParameter)
		c.sameType("the parameter", types[i+1], c.typ)
		c.define()
	}
	c.at(f.ID)
}

func (c *checker) functionBody(f *ir.Function) {
	c.blocks, c.phis = f.Blocks, c.phis[:0]
	for i := range f.Blocks {
		b := &f.Blocks[i]
		c.at(b.Label)
		c.require(c.op == grammar.OpLabel, "a block starts with OpLabel")
		c.claim(b.Label, roleLabel).block = c.firstBlock + int32(i)
		c.require(ir.IsTerminator(c.Op(b.Terminator())), "the block does not end in a branch, a return or the like")
	}
	branches := len(f.Blocks) > 1
	if branches {
		c.cfg.Build(c.Module, f)
		c.dominators.Build(&c.cfg.Graph, 0)
	}
	for i := range f.Blocks {
		c.block = c.firstBlock + int32(i)
		c.strays(f.Blocks[i].Label, false)
		c.basicBlock(&f.Blocks[i])
	}
	if branches {
		c.blockOrder()
		c.allPhis()
		if c.shader {
			c.structuredControlFlow(f)
		}
	}
}

func (c *checker) basicBlock(b *ir.Block) {
	opening, locals := true, 0 // variables and phis may still come
	last := len(b.Insts) - 1
	for i, id := range b.Insts {
		if c.at(id); c.AllWellFormed() && c.facts[id].role == roleNone && c.shortcut() {
			opening = false
			continue
		}
		c.instruction(inBlock)
		switch c.op {
		case grammar.OpVariable, grammar.OpUntypedVariableKHR:
			c.require(opening && c.block == c.firstBlock, "variables come first in a function's first block")
			locals++
			c.atMost("local variables", maxLocalVariables, locals)
		case grammar.OpPhi:
			c.require(opening && c.block != c.firstBlock, "OpPhi comes first in a block that is not the function's first")
		case grammar.OpSelectionMerge, grammar.OpLoopMerge:
			next := c.Op(b.Insts[i+1])
			c.require(next == grammar.OpBranchConditional || next == grammar.OpSwitch && c.op == grammar.OpSelectionMerge || next == grammar.OpBranch && c.op == grammar.OpLoopMerge,
				"a merge instruction comes just before its branch: OpBranchConditional, OpSwitch for a selection, or OpBranch for a loop")
		case grammar.OpLine, grammar.OpNoLine:
		default:
			opening = opening && c.isDebugInfo(id) && c.describesSource(c.args[0])
			c.require(i == last || !ir.IsTerminator(c.op), "a terminator must be the last instruction of its block")
		}
	}
}

func (c *checker) blockOrder() {
	for _, node := range c.dominators.Order[1:] {
		if idom := c.dominators.Idom(node); idom > node {
			c.at(c.blocks[node].Label)
			c.fail("the block comes before %v, which dominates it", c.blocks[idom].Label)
		}
	}
}

// calleeTypes returns the result and the parameters of operand n, a function that may come later and so be unchecked.
func (c *checker) calleeTypes(n int) []ir.ID {
	signature := c.Arg(c.wantRole(n, roleFunction), 1)
	c.require(int(signature) < c.Len() && c.facts[signature].role == roleType && c.Op(signature) == grammar.OpTypeFunction,
		"the callee has no function type")
	return c.Args(signature)
}

func (c *checker) functionCall() {
	types := c.calleeTypes(0)
	c.sameType("the result", types[0], c.typ)
	c.equal("arguments", len(types)-1, len(c.args)-1)
	for n := 1; n < len(types); n++ {
		c.wantType(n, types[n])
		if c.is(types[n], pointer) && c.addressing == grammar.AddressingModelLogical {
			c.pointerArgument(c.args[n])
		}
	}
	index := c.facts[c.args[0]].block
	c.functions[index].called = true
	c.calls = append(c.calls, call{c.inst, index})
}

func (c *checker) pointerArgument(argument ir.ID) {
	whole := c.isVariable(argument) || c.Op(argument) == grammar.OpFunctionParameter
	switch class := c.StorageClass(c.Type(argument)); class {
	case grammar.StorageClassUniformConstant:
	case grammar.StorageClassStorageBuffer:
		c.need("passing a StorageBuffer pointer", grammar.CapabilityVariablePointersStorageBuffer)
	case grammar.StorageClassFunction, grammar.StorageClassPrivate, grammar.StorageClassWorkgroup, grammar.StorageClassAtomicCounter, grammar.StorageClassTileImageEXT:
		if !whole && (class != grammar.StorageClassWorkgroup || !c.has(grammar.CapabilityVariablePointers)) {
			c.fail("the pointer argument %v must be a variable or a parameter", argument)
		}
	default:
		c.fail("a pointer to %v cannot be an argument", class)
	}
}

// useVariable notes that the current function uses a global variable.
func (c *checker) useVariable(variable ir.ID) {
	if n := c.ownNote(variable); c.function != nil && n.lastUser != c.firstBlock {
		n.lastUser = c.firstBlock
		c.uses = append(c.uses, use{c.inst, variable})
	}
}

// invoked checks the function that a device-side enqueue instruction names.
func (c *checker) invoked() { c.wantRole(len(c.rule.operands)-4, roleFunction) }
