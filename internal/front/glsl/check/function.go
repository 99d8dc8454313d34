package check

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// MaxParameters is SPIR-V's limit on the parameters of a function.
const MaxParameters = 255

// functionState is what starts afresh with each function body.
type functionState struct {
	function     *program.Function // nil outside functions
	controlDepth int
	loops        int
	breakables   int
	inSwitchBody bool // directly, so that a later label can jump past a declaration
	returned     bool
	damaged      bool // a syntax error may have hidden a return
}

func (c *Checker) functionDeclaration(d *syntax.Decl) {
	name := &d.Names[0]
	declared := c.signatureOf(d)
	if subroutine := findQualifier(d.Qualifiers, syntax.Subroutine); subroutine != nil && subroutine.Args == nil {
		c.declareSubroutineType(d, declared)
		return
	} else if subroutine != nil {
		c.checkSubroutine(subroutine, d, declared)
	}
	if !c.atGlobalScope() {
		if c.localPrototypes = true; c.IsES() || c.Version > 110 && c.Rules == dialect.OpenGL {
			c.errorf(name.Pos, "a function cannot be declared inside another")
		}
	}
	c.checkAgainstBuiltins(name, declared)
	f := c.mergeFunction(name, declared, d.Body != nil)
	if c.options.Record != nil {
		c.recordFunction(d, f, declared)
	}
	if f.Name == "main" {
		if c.Main = f; f.Result != types.Void || len(f.Params) > 0 {
			c.errorf(name.Pos, "main must return void and have no parameters")
		}
	}
	c.functionAttributes(f, d.Attributes)
	if d.Body != nil {
		c.functionBody(f, d)
	}
}

func (c *Checker) signatureOf(d *syntax.Decl) *program.Function {
	q := c.words(d.Qualifiers)
	f := c.functions.Keep(program.Function{Name: c.text(d.Names[0].Name), Pos: d.Names[0].Pos, Result: c.typeOf(&d.Type), Precise: q.Flags.Has(types.Precise)})
	f.Precision, f.NonUniform = c.precisionOf(f.Result, q.Precision, d.Type.Pos), q.Flags.Has(types.NonUniform)
	if q.Flags.Has(types.Subroutine) {
		c.qualifyFurther(&types.Qualifiers{Storage: types.Global}, d.Qualifiers, onVariable)
	} else if q.Storage != types.Temporary || q.Flags&^(types.Precise|types.NonUniform) != 0 || hasKeyword(d.Qualifiers, syntax.Layout) {
		c.errorf(d.Pos, "a function's result can have only a precision qualifier")
	}
	switch {
	case f.Result.IsNumeric() || f.Result == types.Void:
	case c.Types.Holds(f.Result, types.HoldsUnsized):
		f.Result = c.errorf(d.Type.Pos, "an array that a function returns needs a size").Type
	case c.Types.Holds(f.Result, types.HoldsOpaque) && !c.bindless() && !hasKeyword(d.Qualifiers, syntax.SPIRVInstruction):
		c.errorf(d.Type.Pos, "a function cannot return %s", c.typeName(f.Result))
	case c.Types.Holds(f.Result, types.HoldsArray):
		c.require(arrayValues, d.Type.Pos, "returning an array")
	case d.Type.Keyword == syntax.Struct && c.AtLeast(0, 300):
		c.errorf(d.Type.Pos, "a struct cannot be defined in a function's result")
	}
	c.requireArithmetic(f.Result, d.Type.Pos, "returning")
	c.intrinsicInstruction(f, d)
	if len(d.Members) > MaxParameters {
		c.errorf(f.Pos, "a function cannot have more than %d parameters", MaxParameters)
	}
	mark := c.params.Mark()
	for i := range d.Members {
		c.params.Push(c.parameter(&d.Members[i]))
	}
	f.Params = c.params.Finish(mark)
	return f
}

func (c *Checker) parameter(d *syntax.Decl) *program.Variable {
	typ := c.typeOf(&d.Type)
	v := c.blankVariable()
	if v.Pos, v.Type = d.Pos, typ; d.Qualifiers != nil {
		v.Qualifiers = c.words(d.Qualifiers)
	}
	if d.Names != nil {
		v.Name, v.Pos, v.Type = c.text(d.Names[0].Name), d.Names[0].Pos, c.arrayOf(v.Type, d.Names[0].Dims)
	}
	if v.Storage > types.ParamInOut {
		c.errorf(d.Pos, "a parameter cannot be declared '%v'", v.Storage)
	}
	if v.Storage != types.ParamOut && v.Storage != types.ParamInOut {
		v.Storage = types.ParamIn
	}
	if d.Qualifiers == nil && v.Type.IsNumeric() && v.Type.Scalar().Bits() >= 32 { // as most are
		v.Precision = c.precisionOf(v.Type, v.Precision, v.Pos)
		return v
	}
	c.qualifyFurther(&v.Qualifiers, d.Qualifiers, onVariable)
	c.checkFlags(&v.Qualifiers, v.Type, v.Pos)
	c.checkFormat(&v.Qualifiers, v.Type, v.Pos)
	v.Precision = c.precisionOf(v.Type, v.Precision, v.Pos)
	switch base := c.Types.Base(v.Type); {
	case v.Type == types.Void:
		v.Type = c.errorf(v.Pos, "a parameter cannot be void").Type
	case c.Types.Holds(v.Type, types.HoldsUnsized) && !v.Flags.Has(types.ByReference):
		v.Type = c.errorf(v.Pos, "an array parameter needs a size").Type
	case v.Flags.Has(types.Const) && v.Storage != types.ParamIn:
		c.errorf(v.Pos, "an '%v' parameter cannot be const", v.Storage)
	case base.Kind() == types.KindHandle && base != types.AccelerationStructure:
		v.Storage = types.ParamIn // it is passed by reference whatever it says
	case v.Storage != types.ParamIn && c.Types.Holds(v.Type, types.HoldsOpaque) && (!c.bindless() || c.Types.Holds(v.Type, types.HoldsAtomicCounter)):
		c.errorf(v.Pos, "%s cannot be an '%v' parameter", c.typeName(v.Type), v.Storage)
	case v.Storage != types.ParamIn && v.Type.IsArray() && c.Version == 110:
		c.errorf(v.Pos, "an array as an '%v' parameter needs #version 120", v.Storage)
	case d.Type.Keyword == syntax.Struct && (c.IsES() || c.Rules == dialect.OpenGL):
		c.errorf(v.Pos, "a struct cannot be defined in a parameter list")
	default:
		c.requireArithmetic(v.Type, v.Pos, "a parameter that holds")
	}
	return v
}

func sameParameters(a, b *program.Function) bool {
	return slices.EqualFunc(a.Params, b.Params, func(x, y *program.Variable) bool { return x.Type == y.Type })
}

// checkAgainstBuiltins applies OpenGL ES's limits on reusing the name of a built-in function.
func (c *Checker) checkAgainstBuiltins(name *syntax.Declarator, f *program.Function) {
	entry := c.parser.Builtin(name.Name)
	if entry == nil || !c.IsES() || f.Instruction != nil || c.Rules == dialect.Relaxed {
		return
	}
	args := make([]expr, len(f.Params))
	for i, param := range f.Params {
		args[i].Type = param.Type
	}
	for _, o := range entry.Overloads() {
		if c.Meets(o.Need) && (c.Version >= 300 || c.fit(candidate{overload: o}, args) == exact) {
			c.errorf(name.Pos, "OpenGL ES does not let a shader declare the built-in function '%s'", f.Name)
			return
		}
	}
}

// mergeFunction returns the function that a declaration is of, which is a new one unless an earlier has its parameters.
func (c *Checker) mergeFunction(name *syntax.Declarator, declared *program.Function, defines bool) *program.Function {
	var earlier *program.Function
	for _, k := range c.ownFunctions(&syntax.Expr{Name: name.Name}) {
		if sameParameters(k.function, declared) {
			earlier = k.function
		}
	}
	visible := earlier != nil
	for i := 0; earlier == nil && c.localPrototypes && i < len(c.Functions); i++ {
		if c.Functions[i].Name == declared.Name && sameParameters(c.Functions[i], declared) {
			earlier = c.Functions[i]
		}
	}
	switch {
	case earlier == nil || c.isDamaged(candidate{function: declared}):
		earlier, declared.Index, visible = declared, uint32(len(c.Functions)), false
		c.Functions = append(c.Functions, declared)
	case c.checkRedeclaration(earlier, declared, defines) && defines:
		earlier.Params, earlier.Pos, earlier.Precise = declared.Params, declared.Pos, earlier.Precise || declared.Precise
	case defines:
		return declared // its body is checked, and then forgotten
	}
	sym := symbol{kind: functionSymbol, name: name.Name, pos: name.Pos, ref: earlier.Index}
	if c.local(name.Name).kind == functionSymbol && !visible {
		c.bind(sym)
	} else if !visible {
		c.declare(sym)
	}
	return earlier
}

func (c *Checker) checkRedeclaration(earlier, f *program.Function, defines bool) bool {
	sameQualifiers := func(a, b *program.Variable) bool {
		const compared = types.Const | types.Memory
		return a.Storage == b.Storage && (a.Flags^b.Flags)&compared == 0 && (a.Precision == b.Precision || !c.IsES())
	}
	switch {
	case earlier.Result != f.Result && earlier.Result != types.Invalid && f.Result != types.Invalid:
		c.errorf(f.Pos, "'%s' was declared to return %s; overloads must differ in their parameters", f.Name, c.typeName(earlier.Result))
	case earlier.Defined && defines:
		c.errorf(f.Pos, "'%s' already has a body", c.signature(candidate{function: f}))
	case !slices.EqualFunc(earlier.Params, f.Params, sameQualifiers), c.IsES() && earlier.Precision != f.Precision:
		c.errorf(f.Pos, "'%s' was declared with other qualifiers", f.Name)
	case c.IsES() && c.Version == 100 && !defines && !earlier.Defined && c.Rules == dialect.OpenGL:
		c.errorf(f.Pos, "in #version 100, '%s' can have only one prototype", f.Name)
	default:
		return true
	}
	c.list.Notef(earlier.Pos, "the earlier declaration is here")
	return false
}

func (c *Checker) functionBody(f *program.Function, d *syntax.Decl) {
	if f.Instruction != nil {
		c.errorf(f.Pos, "a function that is an instruction cannot have a body")
	}
	c.functionState, f.Defined, f.End = functionState{function: f}, true, d.BodyEnd
	if f.Skipped = d.Skipped; d.Skipped {
		c.functionState = functionState{}
		return
	}
	calls, outer := c.calls.Mark(), c.openScope()
	for i, param := range f.Params {
		if names := d.Members[i].Names; names != nil {
			c.declare(symbol{kind: variableSymbol, name: names[0].Name, pos: param.Pos, ref: param.Index})
		} else if c.Rules == dialect.OpenGL && !c.IsES() {
			c.errorf(param.Pos, "in a function's definition, each parameter needs a name")
		}
	}
	if c.Version == 100 { // later versions put the parameters in the body's own scope
		f.Body = c.scoped(d.Body)
	} else {
		f.Body = c.unscoped(d.Body)
	}
	c.closeScope(outer)
	if f.Result != types.Void && f.Result != types.Invalid && !c.returned && !c.damaged {
		c.errorf(f.Pos, "'%s' has no return statement, and must return %s", f.Name, c.typeName(f.Result))
	}
	f.Calls, c.functionState = c.calls.Finish(calls), functionState{}
}
