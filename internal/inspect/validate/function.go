package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// functionChecker walks the functions. It checks how each is laid out, and has the rules check its instructions.
type functionChecker struct {
	*checker
	blocks     []ir.Block
	terminator ir.ID   // of the current block
	awaited    []ir.ID // by block: the phi that has yet to name it
	passed     passedCache
	structure  structureChecker // its graph of branches serves here too
}

func (c *functionChecker) check(shared *checker) {
	c.checker = shared
	c.passed.reset(c.Len())
	c.graph.Begin(c.Module)
	definitions := false
	for i, f := range c.Functions {
		c.strays(f.ID, true)
		c.function = &c.functions[i]
		c.function.firstUse, c.function.limits.start = len(c.users), len(c.limits)
		c.functionHead(f)
		imported := c.attributesOf(f.ID).has(decImport)
		c.require(imported == (len(f.Blocks) == 0), "a function has a body unless, and only unless, its linkage is Import")
		c.require(!imported || !definitions, "function declarations come before definitions")
		definitions = !imported
		c.require(f.End != 0, "the function has no OpFunctionEnd")
		c.functionBody(f)
		c.strays(f.End, false)
		c.function.limits.end = len(c.limits)
		c.graph.NextFunction()
		c.function, c.block, c.firstBlock = nil, 0, c.firstBlock+int32(len(f.Blocks))+1
	}
	c.strays(0, true)
}

// strays checks the instructions that stand before id but in no block.
func (c *functionChecker) strays(id ir.ID, betweenFunctions bool) {
	if c.Strays == nil {
		return
	}
	for _, stray := range c.Strays[id] {
		if c.at(stray); !ir.IsLine(c.op) && !c.mayStray(betweenFunctions) {
			c.fail("%v cannot stand here, outside any block", c.op)
		}
		c.instruction(global)
	}
}

// mayStray reports whether the current instruction is a non-semantic one that may stand outside any block.
func (c *functionChecker) mayStray(betweenFunctions bool) bool {
	if op, describes := c.DebugOp(c.inst); describes { // spirv-opt ends a scope after a block's terminator
		return !betweenFunctions && (op == grammar.ShaderDebugNoScope || op == grammar.ShaderDebugNoLine || op == grammar.ShaderDebugScope || op == grammar.ShaderDebugLine)
	}
	return betweenFunctions && isDebugInfo(c.checker, c.inst)
}

// structural checks an instruction that the layout of a function calls for.
func (c *functionChecker) structural(id ir.ID, op grammar.Op) {
	c.at(id)
	c.rule = c.ruleOf(op)
	if c.op != op {
		c.mismatch("the function is laid out wrongly", op.String(), c.op.String())
	}
	c.wellFormed()
	c.operands()
}

func (c *functionChecker) functionHead(f *ir.Function) {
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

func (c *functionChecker) functionBody(f *ir.Function) {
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
		c.structure.Build(c.Module, f)
		c.dominators.Build(&c.structure.Graph, 0)
	}
	for i := range f.Blocks {
		if c.block, c.dominator = c.firstBlock+int32(i), 0; i > 0 && c.dominators.Reachable(int32(i)) {
			c.dominator = c.firstBlock + c.dominators.Idom(int32(i))
		}
		c.strays(f.Blocks[i].Label, false)
		c.basicBlock(&f.Blocks[i])
	}
	if c.dominator = 0; branches {
		c.blockOrder()
		c.allPhis()
		if c.shader {
			c.structure.check(c.checker, f)
		}
	}
}

func (c *functionChecker) basicBlock(b *ir.Block) {
	locals := c.plainLocals(b.Insts)
	opening := true // variables and phis may still come
	last, quick := len(b.Insts)-1, c.AllWellFormed()
	c.terminator = b.Insts[last]
	for i := locals; i <= last; i++ {
		id := b.Insts[i]
		if quick && c.fastPath(id) {
			opening = false
			continue
		}
		c.at(id)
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
			opening = opening && isDebugInfo(c.checker, id) && describesSource(c.checker, c.args[0])
			c.require(i == last || !ir.IsTerminator(c.op), "a terminator must be the last instruction of its block")
		}
	}
}

func (c *functionChecker) blockOrder() {
	for _, node := range c.dominators.Order[1:] {
		if idom := c.dominators.Idom(node); idom > node {
			c.at(c.blocks[node].Label)
			c.fail("the block comes before %v, which dominates it", c.blocks[idom].Label)
		}
	}
}

// allPhis checks the operands of the function's phis, now that all are defined.
func (c *functionChecker) allPhis() {
	if len(c.phis) == 0 {
		return
	}
	c.awaited = ir.Zeroed(c.awaited, len(c.blocks))
	for _, phi := range c.phis {
		checkAllDefined(c.checker, phi)
		preds := c.structure.Preds(c.defs[phi].block - c.firstBlock)
		c.equal("incoming blocks", len(preds), len(c.args)/2)
		for _, pred := range preds {
			c.awaited[pred] = phi
		}
		for n := 0; n < len(c.args); n += 2 {
			c.wantType(n, c.typ)
			parent := blockOperand(c.checker, n+1)
			if c.awaited[parent] != phi {
				c.fail("%v is not a predecessor of the phi's block, or is named twice", c.args[n+1])
			}
			c.awaited[parent] = 0
			c.useValue(c.args[n], c.firstBlock+parent)
		}
	}
}
