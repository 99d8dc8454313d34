package validate

import (
	"math/bits"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// debugKind is a set of things that an operand of NonSemantic.Shader.DebugInfo may name.
type debugKind uint32

const (
	dbgString debugKind = 1 << iota
	dbgNumber
	dbgConstant
	dbgSpecConstant
	dbgVariable
	dbgValue
	dbgVoid
	dbgCode
	dbgNone
	dbgSource
	dbgUnit
	dbgFunction
	dbgBlock
	dbgInlinedAt
	dbgDescribedType
	dbgBasic
	dbgVector
	dbgComposite
	dbgFunctionType
	dbgMember
	dbgDeclaration
	dbgLocal
	dbgGlobal
	dbgExpression
	dbgOperation

	dbgAny   = ^debugKind(0)
	dbgType  = dbgDescribedType | dbgNone
	dbgScope = dbgUnit | dbgFunction | dbgBlock | dbgComposite
	dbgCount = dbgNumber | dbgSpecConstant
)

var debugKindNames = [...]string{
	"OpString", "a 32-bit unsigned OpConstant", "a constant", "a specialization constant", "a variable or a parameter", "a value", "OpTypeVoid",
	"OpFunction", "DebugInfoNone", "DebugSource", "DebugCompilationUnit", "DebugFunction", "DebugLexicalBlock", "DebugInlinedAt", "a debug type",
	"DebugTypeBasic", "DebugTypeVector", "DebugTypeComposite", "DebugTypeFunction", "DebugTypeMember", "DebugFunctionDeclaration",
	"DebugLocalVariable", "DebugGlobalVariable", "DebugExpression", "DebugOperation",
}

func (k debugKind) String() string {
	var names []string
	for ; k != 0; k &= k - 1 {
		names = append(names, debugKindNames[bits.TrailingZeros32(uint32(k))])
	}
	return oneOf(names)
}

// debugRules has, for each debug instruction, what it is and what its operands must be.
// The last of those holds for any further operands.
var debugRules = [...]struct {
	is       debugKind
	operands []debugKind
}{
	grammar.ShaderDebugInfoNone:        {dbgNone, nil},
	grammar.ShaderDebugCompilationUnit: {dbgUnit, []debugKind{dbgNumber, dbgNumber, dbgSource, dbgNumber}},
	grammar.ShaderDebugSource:          {dbgSource, []debugKind{dbgString}},
	grammar.ShaderDebugSourceContinued: {0, []debugKind{dbgString}},
	grammar.ShaderDebugBuildIdentifier: {0, []debugKind{dbgString, dbgNumber}},
	grammar.ShaderDebugStoragePath:     {0, []debugKind{dbgString}},
	grammar.ShaderDebugEntryPoint:      {0, []debugKind{dbgFunction, dbgUnit, dbgString}},

	grammar.ShaderDebugTypeBasic:                {dbgDescribedType | dbgBasic, []debugKind{dbgString, dbgConstant, dbgNumber}},
	grammar.ShaderDebugTypePointer:              {dbgDescribedType, []debugKind{dbgType, dbgNumber}},
	grammar.ShaderDebugTypeQualifier:            {dbgDescribedType, []debugKind{dbgType, dbgNumber}},
	grammar.ShaderDebugTypeArray:                {dbgDescribedType, []debugKind{dbgType, dbgConstant | dbgSpecConstant | dbgLocal | dbgGlobal}},
	grammar.ShaderDebugTypeVector:               {dbgDescribedType | dbgVector, []debugKind{dbgBasic, dbgNumber}},
	grammar.ShaderDebugTypeVectorIdEXT:          {dbgDescribedType, []debugKind{dbgBasic, dbgCount}},
	grammar.ShaderDebugTypeMatrix:               {dbgDescribedType, []debugKind{dbgVector, dbgNumber, dbgAny}},
	grammar.ShaderDebugTypeCooperativeMatrixKHR: {dbgDescribedType, []debugKind{dbgBasic, dbgCount}},
	grammar.ShaderDebugTypedef:                  {dbgDescribedType, []debugKind{dbgString, dbgType, dbgSource, dbgNumber, dbgNumber, dbgScope}},
	grammar.ShaderDebugTypeFunction:             {dbgDescribedType | dbgFunctionType, []debugKind{dbgNumber, dbgType | dbgVoid, dbgType}},
	grammar.ShaderDebugTypeEnum: {dbgDescribedType,
		[]debugKind{dbgString, dbgType, dbgSource, dbgNumber, dbgNumber, dbgScope, dbgConstant, dbgNumber, dbgConstant | dbgString}},
	grammar.ShaderDebugTypeComposite: {dbgDescribedType | dbgComposite,
		[]debugKind{dbgString, dbgAny, dbgSource, dbgNumber, dbgNumber, dbgScope, dbgString, dbgConstant | dbgNone, dbgNumber, dbgMember | dbgFunction}},
	grammar.ShaderDebugTypeMember: {dbgDescribedType | dbgMember,
		[]debugKind{dbgString, dbgType, dbgSource, dbgNumber, dbgNumber, dbgConstant, dbgConstant, dbgNumber, dbgConstant}},
	grammar.ShaderDebugTypeInheritance:               {dbgDescribedType | dbgMember, []debugKind{dbgType, dbgAny}},
	grammar.ShaderDebugTypePtrToMember:               {dbgDescribedType, nil},
	grammar.ShaderDebugTypeTemplate:                  {dbgDescribedType, []debugKind{dbgComposite | dbgFunction, dbgType}},
	grammar.ShaderDebugTypeTemplateParameter:         {dbgDescribedType, []debugKind{dbgString, dbgType, dbgConstant | dbgNone, dbgSource, dbgNumber}},
	grammar.ShaderDebugTypeTemplateTemplateParameter: {dbgDescribedType, nil},

	grammar.ShaderDebugGlobalVariable: {dbgGlobal, []debugKind{dbgString, dbgType, dbgSource, dbgNumber, dbgNumber, dbgScope, dbgString,
		dbgVariable | dbgConstant | dbgSpecConstant | dbgNone, dbgAny, dbgMember}},
	grammar.ShaderDebugLocalVariable:       {dbgLocal, []debugKind{dbgString, dbgType, dbgSource, dbgNumber, dbgNumber, dbgScope, dbgNumber}},
	grammar.ShaderDebugFunctionDeclaration: {dbgDeclaration, []debugKind{dbgString, dbgFunctionType, dbgSource, dbgNumber, dbgNumber, dbgScope, dbgString, dbgNumber}},
	grammar.ShaderDebugFunction: {dbgFunction,
		[]debugKind{dbgString, dbgFunctionType, dbgSource, dbgNumber, dbgNumber, dbgScope, dbgString, dbgNumber, dbgNumber, dbgDeclaration}},
	grammar.ShaderDebugLexicalBlock:              {dbgBlock, []debugKind{dbgSource, dbgNumber, dbgNumber, dbgScope, dbgString}},
	grammar.ShaderDebugLexicalBlockDiscriminator: {dbgBlock, []debugKind{dbgSource, dbgNumber, dbgScope}},
	grammar.ShaderDebugInlinedAt:                 {dbgInlinedAt, []debugKind{dbgNumber, dbgScope, dbgInlinedAt}},
	grammar.ShaderDebugInlinedVariable:           {0, []debugKind{dbgLocal, dbgInlinedAt}},
	grammar.ShaderDebugOperation:                 {dbgOperation, []debugKind{dbgCount}},
	grammar.ShaderDebugExpression:                {dbgExpression, []debugKind{dbgOperation}},

	grammar.ShaderDebugFunctionDefinition: {0, []debugKind{dbgFunction, dbgCode}},
	grammar.ShaderDebugScope:              {0, []debugKind{dbgScope, dbgInlinedAt}},
	grammar.ShaderDebugLine:               {0, []debugKind{dbgSource, dbgNumber}},
	grammar.ShaderDebugDeclare:            {0, []debugKind{dbgLocal, dbgVariable, dbgExpression, dbgValue}},
	grammar.ShaderDebugValue:              {0, []debugKind{dbgLocal, dbgValue | dbgNone, dbgExpression, dbgConstant | dbgLocal | dbgGlobal}},
}

// mayReferForward reports whether a debug instruction may name later ones. Types can hold
// themselves, but a chain of blocks or of inlined calls must end.
func mayReferForward(op grammar.ExtOp) bool {
	return op < grammar.ShaderDebugLexicalBlock || op > grammar.ShaderDebugEntryPoint
}

// debugChecker checks the operands of debug information, once all that they can name is defined.
type debugChecker struct {
	*checker
	lengths map[ir.ID][]int // by DebugSource that has its text: the length of each line
}

func (c *debugChecker) check(shared *checker) {
	c.checker = shared
	for _, id := range c.described {
		c.at(id)
		c.operandKinds()
	}
	if len(c.described) == 0 || c.options.AllowLinesOutsideSource {
		return
	}
	c.measureSources()
	for _, id := range c.described {
		c.at(id)
		c.withinSource()
	}
}

// kindOf returns all that an ID counts as.
func (c *debugChecker) kindOf(id ir.ID) debugKind {
	if op, describes := c.DebugOp(id); describes && int64(op) < int64(len(debugRules)) {
		return debugRules[op].is
	} else if describes { // of a later version
		return dbgDescribedType
	}
	switch op := c.Op(id); {
	case op == grammar.OpString:
		return dbgString
	case op == grammar.OpTypeVoid:
		return dbgVoid
	case op == grammar.OpFunction:
		return dbgCode
	case !c.isValue(id) || c.is(id, void):
		return 0
	case op == grammar.OpConstant && c.is(id, u32):
		return dbgValue | dbgConstant | dbgNumber
	case ir.IsSpecConstant(op):
		return dbgValue | dbgSpecConstant
	case c.isConstant(id):
		return dbgValue | dbgConstant
	case c.isVariable(id) || op == grammar.OpFunctionParameter:
		return dbgValue | dbgVariable
	}
	return dbgValue
}

func (c *debugChecker) operandKinds() {
	op, isGlobal := grammar.ExtOp(c.args[1]), c.defs[c.inst].block == 0
	c.args = c.args[2:] // so that messages name the set's own operands
	wanted := []debugKind{dbgAny}
	if int64(op) < int64(len(debugRules)) && debugRules[op].operands != nil {
		wanted = debugRules[op].operands
	}
	for n, id := range c.args {
		if isGlobal && (c.defs[id].block != 0 || c.defs[id].role == roleFunction) {
			c.fail("%s names %v, which is a function or lies in one", c.operandName(n), id)
		}
		if want := wanted[min(n, len(wanted)-1)]; want != dbgAny && c.kindOf(id)&want == 0 {
			c.mismatch(c.operandName(n)+" names the wrong kind of thing", want.String(), c.nameOf(id))
		}
	}
	switch op {
	case grammar.ShaderDebugTypeVector, grammar.ShaderDebugTypeMatrix:
		c.require(c.number(1) >= 1 && c.number(1) <= 4, "a debug vector or matrix has 1 to 4 components or columns")
	case grammar.ShaderDebugLine:
		c.require(c.number(1) < c.number(2) || c.number(1) == c.number(2) && c.number(3) <= c.number(4), "the range ends before it starts")
	}
}

func (c *debugChecker) nameOf(id ir.ID) string {
	if op, describes := c.DebugOp(id); describes {
		if known := c.ExtSet(c.Arg(id, 0)).Instruction(op); known != nil {
			return known.Name
		}
	}
	return c.Op(id).String()
}

// number returns the value of operand n, which is a dbgNumber.
func (c *debugChecker) number(n int) int64 { return int64(c.Arg(c.args[n], 0)) }

func (c *debugChecker) measureSources() {
	c.lengths = map[ir.ID][]int{}
	var source ir.ID
	for _, id := range c.described {
		var text ir.ID
		switch grammar.ExtOp(c.Arg(id, 1)) {
		case grammar.ShaderDebugSource:
			source, text = id, c.Arg(id, 3)
		case grammar.ShaderDebugSourceContinued:
			text = c.Arg(id, 2)
		}
		if text == 0 || c.Text(text, 0) == "" {
			continue
		}
		lengths := c.lengths[source]
		if lengths == nil {
			lengths = []int{0}
		}
		for line := range strings.Lines(c.Text(text, 0)) {
			if lengths[len(lengths)-1] += len(line); strings.HasSuffix(line, "\n") {
				lengths = append(lengths, 0)
			}
		}
		c.lengths[source] = lengths
	}
}

// withinSource checks the line and column that follow an instruction's source, if it has one.
func (c *debugChecker) withinSource() {
	op := grammar.ExtOp(c.args[1])
	c.args = c.args[2:]
	switch op {
	case grammar.ShaderDebugLine:
		c.place(0, 1, 3)
		c.place(0, 2, 4)
	case grammar.ShaderDebugLexicalBlock:
		c.place(0, 1, 2)
	case grammar.ShaderDebugTypedef, grammar.ShaderDebugTypeEnum, grammar.ShaderDebugTypeComposite, grammar.ShaderDebugTypeMember,
		grammar.ShaderDebugGlobalVariable, grammar.ShaderDebugLocalVariable, grammar.ShaderDebugFunctionDeclaration, grammar.ShaderDebugFunction:
		c.place(2, 3, 4)
	}
}

func (c *debugChecker) place(source, line, column int) {
	lengths := c.lengths[c.args[source]]
	if lengths == nil || c.number(line) == 0 {
		return
	}
	c.inRange("the line, which must be in the source text,", uint64(c.number(line)), uint64(len(lengths))+1)
	c.inRange("the column, which must be in its line,", uint64(c.number(column)), uint64(lengths[c.number(line)-1])+2)
}
