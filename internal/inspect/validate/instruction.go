package validate

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// rule is what holds for every instruction with some opcode.
type rule struct {
	result   want
	operands []want // by operand word; those that an instruction leaves out are skipped
	rest     want   // for each further operand, if not zero
	check    func(*checker)
	limit    *limit // the entry points that may reach it
	place    place
	refs     refs
	variant  variant // tells check which of its opcodes this is
}

// variant tells a rule's check which of its opcodes an instruction is.
type variant uint16

// place says where an instruction may stand, once the annotations have ended.
type place uint8

const (
	inBlock place = iota
	global
	anywhere
	structural // only where the module's or a function's layout calls for it
)

// refs says what an instruction's ID operands may name.
type refs uint8

const (
	values   refs = iota
	defined       // whatever has been defined; the rule says more
	deferred      // anything; the rule sees to it
)

// current is the instruction being checked.
type current struct {
	inst ir.ID
	op   grammar.Op
	typ  ir.ID
	args []ir.Word
	rule *rule
}

// at makes id the instruction that rules read and errors blame.
func (c *checker) at(id ir.ID) {
	c.inst, c.op, c.typ, c.args = id, c.Op(id), c.Type(id), c.Args(id)
}

// instruction checks the current instruction, a global or one of a block.
func (c *checker) instruction(where place) {
	r, info := c.ruleOf(c.op), c.op.Info()
	if c.rule = r; r.place != where && r.place != anywhere {
		c.misplaced()
	}
	if !c.plainlyWellFormed(info) {
		c.wellFormed()
	}
	if !c.isAvailable(c.op) {
		c.available()
	}
	if !c.plainOperands() {
		c.operands()
	}
	c.apply(r)
	c.define()
}

// plainlyWellFormed is the quick test that nearly every instruction passes.
func (c *checker) plainlyWellFormed(info *grammar.Instruction) bool {
	return c.AllWellFormed() && info.HasType == (c.typ != 0) && int(c.typ) < len(c.defs) && (c.typ == 0 || c.defs[c.typ].role == roleType)
}

func (c *checker) misplaced() {
	where := "among the types, constants and global variables"
	if c.function != nil {
		where = "here in a function"
	}
	c.fail("%v cannot stand %s", c.op, where)
}

// wellFormed checks the operands against the grammar, which a built module may break, and the result type.
func (c *checker) wellFormed() {
	if !c.AllWellFormed() {
		if err := c.Malformed(c.inst); err != nil {
			c.mismatch(err.Error(), "", "")
		}
	}
	if c.op.Info().HasType != (c.typ != 0) || int(c.typ) >= len(c.defs) {
		c.fail("%v has a result type that it should not have, or lacks one", c.op)
	}
	if c.typ != 0 && c.defs[c.typ].role != roleType {
		c.fail("the result type %v is not a type that has been defined", c.typ)
	}
}

// operands checks that each ID may be used here, and that each enumerant is enabled.
func (c *checker) operands() {
	for n, kind := range c.Kinds(c.inst) {
		if !kind.IsID() {
			if !isLiteral(kind) && !c.isEnabled(kind, c.args[n]) {
				c.enumerant(kind, uint32(c.args[n]))
			}
		} else if id := c.args[n]; !c.usable(id) {
			c.reference(n, id)
		}
	}
}

func isLiteral(kind grammar.Kind) bool {
	return kind >= grammar.KindLiteralInteger && kind < grammar.KindTensorOperands
}

func (c *checker) reference(n int, id ir.ID) {
	if int(id) >= len(c.defs) {
		c.fail("%s is not an ID of this module", c.operandName(n))
	}
	switch role := c.defs[id].role; {
	case c.rule.refs == deferred:
	case role >= roleValue:
		c.useValue(id, c.block)
	case role == roleNone || role == roleForward && c.op.Info().Class != grammar.ClassTypeDeclaration:
		c.undefined(id)
	case c.rule.refs == values:
		c.want(n, anything)
	}
}

func (c *checker) undefined(id ir.ID) {
	if c.Op(id) != ir.OpPending && slices.Contains(slices.Collect(c.All()), id) {
		c.fail("%v is used before its definition", id)
	}
	c.fail("%v is used but never defined", id)
}

// useValue checks that a value may be used in the block, or in a phi at the end of it.
func (c *checker) useValue(id ir.ID, block int32) {
	f := &c.defs[id]
	if f.block != 0 && f.block != block {
		if f.block < c.firstBlock || c.function == nil {
			c.fail("%v belongs to another function", id)
		}
		if user := block - c.firstBlock; c.dominators.Reachable(user) && !c.dominators.Dominates(f.block-c.firstBlock, user) {
			c.fail("the definition of %v does not dominate this use", id)
		}
	}
	switch f.role {
	case roleVariable:
		c.use(id)
	case roleSampledImage:
		if f.block != block || c.op == grammar.OpPhi || c.op == grammar.OpSelect {
			c.fail("%v, from OpSampledImage, must be used in its own block and not by OpPhi or OpSelect", id)
		}
	case roleStorageOnly:
		switch c.op {
		case grammar.OpCopyObject, grammar.OpStore, grammar.OpFConvert, grammar.OpUConvert, grammar.OpSConvert:
		default:
			c.fail("%v can only be copied, stored or converted without the capability Int8, Int16 or Float16", id)
		}
	}
}

// apply checks the current instruction against a rule.
func (c *checker) apply(r *rule) {
	if r.result != 0 {
		c.wantResult(r.result)
	}
	if len(r.operands) > 0 || r.rest != 0 {
		c.wantOperands(r)
	}
	if r.limit != nil {
		c.restrict(r.limit)
	}
	if r.check != nil {
		r.check(c)
	}
}

func (c *checker) wantOperands(r *rule) {
	for n, id := range c.args {
		w := r.rest
		if n < len(r.operands) {
			w = r.operands[n]
		} else if w == 0 {
			break
		}
		// An operand of the result's own type meets every demand that relates it to the result.
		if w != 0 && (c.defs[id].shape&(shape(w)|notValue) != 0 || w>>32 != 0 && (w&^toResult>>32 != 0 || c.Type(id) != c.typ)) {
			c.wantFully(n, id, w)
		}
	}
}

// define records the current instruction's result, unless its rule has made it a type.
func (c *checker) define() {
	f := &c.defs[c.inst]
	if c.typ == 0 {
		if !c.op.Info().HasResult || f.role != roleType {
			c.claim(c.inst, roleOther)
		}
		return
	}
	c.require(f.role == roleNone, "the instruction stands in the module twice")
	typ := &c.defs[c.typ]
	f.shape, f.traits, f.block, f.role = typ.shape&^notValue, typ.traits, c.block, roleValue
	switch {
	case f.shape&classPointer != 0:
		checkPointerResult(c, f)
	case f.traits&c.storageOnly != 0:
		f.role = roleStorageOnly
	case c.op == grammar.OpSampledImage:
		f.role = roleSampledImage
	case f.shape&classOther != 0:
		c.require(c.Op(c.typ) != grammar.OpTypeFunction, "a function type cannot be the type of a value")
	case f.shape&classVoid != 0:
		c.require(c.op == grammar.OpFunctionCall || c.rule.refs != values, "only a call or an extended instruction can have a void result")
	}
}

// claim gives a role to an instruction that is neither a value nor a type.
func (c *checker) claim(id ir.ID, r role) *definition {
	f := &c.defs[id]
	c.require(f.role == roleNone, "the instruction stands in the module twice")
	f.role, f.shape = r, otherShape|notValue
	return f
}

// wantRole checks that operand n is a type, a label or a function, and returns it.
func (c *checker) wantRole(n int, r role) ir.ID {
	id := c.args[n]
	if found := c.defs[id].role; found != r && (found != roleForward || r != roleType) {
		expected := [...]string{roleType: "a type", roleLabel: "a label", roleFunction: "a function"}[r]
		c.mismatch(c.operandName(n)+" names the wrong kind of thing", expected, c.Op(id).String())
	}
	return id
}

// wantOp checks which instruction defines operand n, and returns it.
func (c *checker) wantOp(n int, op grammar.Op) ir.ID {
	id := c.args[n]
	if c.Op(id) != op {
		c.mismatch(c.operandName(n)+" names the wrong kind of thing", op.String(), c.Op(id).String())
	}
	return id
}

// wantTypeOperand checks that operand n is itself a type that meets w, and returns it.
func (c *checker) wantTypeOperand(n int, w want) ir.ID {
	typ := c.wantRole(n, roleType)
	c.wantOfType(n, typ, w)
	return typ
}
