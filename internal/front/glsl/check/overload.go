package check

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// candidate is a function that a call may mean: the shader's own, or a built-in.
type candidate struct {
	function *program.Function
	overload *builtin.Overload
}

// fit is how well arguments suit parameters.
type fit uint8

const (
	noFit fit = iota
	converted
	exact
)

// resolve picks the function that a call means, or reports why none or several do.
func (c *Checker) resolve(callee *syntax.Expr, args []expr) candidate {
	own := c.ownFunctions(callee)
	for _, k := range own {
		if c.fit(k, args) == exact {
			return k
		}
	}
	var overloads []*builtin.Overload
	if entry := c.visibleBuiltin(callee, len(own) > 0); entry != nil {
		if o := c.exactOverload(entry.Usual, args); o != nil {
			return candidate{overload: o}
		}
		overloads = entry.Overloads()
	}
	if o := c.exactOverload(overloads, args); o != nil {
		return candidate{overload: o}
	}
	c.candidates = own
	for _, o := range overloads {
		if !slices.ContainsFunc(own, func(k candidate) bool { return hides(k.function, o) }) {
			c.candidates = append(c.candidates, candidate{overload: o})
		}
	}
	return c.resolveByConversion(callee, c.candidates, args)
}

func (c *Checker) exactOverload(overloads []*builtin.Overload, args []expr) *builtin.Overload {
	for _, o := range overloads {
		if !quickReject(o, args) && c.fit(candidate{overload: o}, args) == exact && c.Meets(o.Need) {
			return o
		}
	}
	return nil
}

// hides reports whether the shader's own function has the parameters of a built-in, and so replaces it.
func hides(f *program.Function, o *builtin.Overload) bool {
	return slices.EqualFunc(f.Params, o.Params, func(a *program.Variable, b builtin.Param) bool { return a.Type == b.Type && b.Length == 0 })
}

// quickReject dismisses most overloads on their first parameter.
func quickReject(o *builtin.Overload, args []expr) bool {
	return len(o.Params) > 0 && len(args) > 0 && o.Params[0].Type != args[0].Type &&
		args[0].Type.Kind() < types.KindArray && o.Params[0].Type != types.Invalid
}

func (c *Checker) ownFunctions(callee *syntax.Expr) []candidate {
	list := c.candidates[:0]
	for sym := c.lookup(callee.Name); sym.kind == functionSymbol || sym.kind == variableSymbol && c.Version == 110; sym = &c.symbols[sym.hidden] {
		if sym.kind == functionSymbol {
			list = append(list, candidate{function: c.Functions[sym.ref]})
		}
	}
	return list
}

func (c *Checker) visibleBuiltin(callee *syntax.Expr, redeclared bool) *builtin.Entry {
	if hidesAll := c.Rules == dialect.OpenGL && !c.IsES() && c.Version < 130; redeclared && hidesAll {
		return nil
	}
	return c.parser.Builtin(callee.Name)
}

func (c *Checker) resolveByConversion(callee *syntax.Expr, all []candidate, args []expr) candidate {
	var room [16]candidate
	viable := room[:0]
	for _, k := range all {
		if c.fit(k, args) != noFit && (k.overload == nil || c.Meets(k.overload.Need)) {
			viable = append(viable, k)
		}
	}
	if len(viable) == 0 {
		c.reportNoOverload(callee, all, args)
		return candidate{}
	}
	best := viable[0]
	for _, k := range viable[1:] {
		if c.beats(k, best, args) {
			best = k
		}
	}
	for _, k := range viable {
		if k != best && !c.beats(best, k, args) {
			c.errorf(callee.Pos, "the call of '%s' with %s is ambiguous", c.text(callee.Name), c.typeList(args))
			c.noteCandidates(callee, []candidate{best, k})
			return candidate{}
		}
	}
	return best
}

// param describes one parameter of a candidate, for an argument of the given type.
func (c *Checker) param(k candidate, n int, arg types.Type) (typ types.Type, mode builtin.Mode) {
	if k.function != nil {
		if n >= len(k.function.Params) {
			return arg, builtin.In
		}
		switch p := k.function.Params[n]; {
		case p.Flags.Has(types.ByReference):
			return p.Type, builtin.Object
		case p.Storage == types.ParamOut:
			return p.Type, builtin.Out
		case p.Storage == types.ParamInOut:
			return p.Type, builtin.InOut
		default:
			return p.Type, builtin.In
		}
	}
	if n >= len(k.overload.Params) {
		return arg, builtin.In
	}
	p := &k.overload.Params[n]
	switch typ = p.Type; {
	case p.Length != 0:
		typ = c.Types.ArrayOf(typ, types.Size{Value: uint32(p.Length)})
	case typ == types.Invalid, typ.Kind() >= types.KindArray && typ.Kind() == arg.Kind() && (typ.Scalar() == 0 || typ.Scalar() == arg.Scalar()):
		typ = arg
	case arg.IsCooperative() && k.overload.Result.Scalar() == eval.Bool: // there is no cooperative vector of bools
	case k.overload.Lanewise && typ.IsVector() && isLongVector(arg):
		typ = c.Types.WithScalar(arg, typ.Scalar())
	}
	return typ, p.Mode
}

func isLongVector(typ types.Type) bool {
	return typ.Kind() == types.KindLongVector || typ.Kind() == types.KindCoopVector
}

func (c *Checker) fit(k candidate, args []expr) fit {
	count := paramCount(k)
	if len(args) < count || len(args) > count && !isVariadic(k) {
		return noFit
	}
	result := exact
	for i := range count {
		arg := args[i].Type
		switch typ, mode := c.param(k, i, arg); {
		case typ == arg:
		case mode == builtin.Out && c.converts(typ, arg),
			(mode == builtin.In || mode == builtin.Literal || mode == builtin.Payload) && c.converts(arg, typ):
			result = converted
		default:
			return noFit
		}
	}
	return result
}

// beats reports whether a suits some argument better than b does, and none worse.
func (c *Checker) beats(a, b candidate, args []expr) bool {
	if c.conversions&toUnsigned == 0 && !c.Meets(doubles) && !c.Meets(int64Literals) && c.Rules != dialect.Relaxed {
		return false // before ranking came, two ways to convert were an error
	}
	better := false
	for i := range args {
		arg := args[i].Type
		x, mode := c.param(a, i, arg)
		y, _ := c.param(b, i, arg)
		if c.suitsBetter(arg, y, x, mode) {
			return false
		}
		better = better || c.suitsBetter(arg, x, y, mode)
	}
	return better
}

// suitsBetter reports whether a parameter of type x suits an argument better than one of type y.
func (c *Checker) suitsBetter(arg, x, y types.Type, mode builtin.Mode) bool {
	switch {
	case x == y || y == arg:
		return false
	case x == arg:
		return true
	case mode == builtin.Out: // the conversion runs the other way
		return arg.Scalar() == eval.Float64 && x.Scalar() == eval.Float32
	}
	return c.closer(arg.Scalar(), x.Scalar(), y.Scalar())
}

// closer reports whether converting to x is better than converting to y.
func (c *Checker) closer(from, x, y eval.Scalar) bool {
	if c.conversions&explicitTypes == 0 && x.Bits() == y.Bits() {
		return false // the core language does not rank int to uint against int to float
	}
	distance := func(to eval.Scalar) int {
		if to == eval.Int32 { // promotion
			return 0
		}
		d := 2 * to.Bits()
		if to.IsFloat() != from.IsFloat() && (c.conversions&explicitTypes != 0 || to == eval.Float64) {
			d += 256
		}
		if to.IsSigned() != from.IsSigned() || to.IsEncoded() {
			d++
		}
		return d
	}
	return distance(x) < distance(y)
}

func (c *Checker) reportNoOverload(callee *syntax.Expr, all []candidate, args []expr) {
	name := c.text(callee.Name)
	unavailable := func(k candidate) bool { return k.overload != nil && !c.Meets(k.overload.Need) }
	available := slices.DeleteFunc(slices.Clone(all), unavailable)
	for _, wanted := range [...]fit{exact, converted} {
		if i := slices.IndexFunc(all, func(k candidate) bool { return c.fit(k, args) == wanted }); i >= 0 && (wanted == exact || len(available) == 0) {
			c.unavailable(all[i].overload.Need, callee.Pos, "'%s'", c.signature(all[i]))
			return
		}
	}
	switch {
	case len(all) == 0 && c.lookup(callee.Name).kind != noSymbol:
		c.errorf(callee.Pos, "'%s' is not a function", name)
	case len(all) == 0:
		c.undeclared(callee.Name, callee.Pos, "function")
	case len(available) == 0:
		c.unavailable(all[0].overload.Need, callee.Pos, "'%s'", name)
	case !slices.ContainsFunc(all, c.isDamaged):
		c.errorIn(callee.Pos, "no overload of '%s' takes %s", name, c.typeList(args))
		slices.SortStableFunc(available, func(a, b candidate) int { return c.likeness(b, args) - c.likeness(a, args) })
		c.noteCandidates(callee, available)
	}
}

// isDamaged reports whether a function's declaration had an error, which a call need not repeat.
func (c *Checker) isDamaged(k candidate) bool {
	return k.function != nil && slices.ContainsFunc(k.function.Params, func(p *program.Variable) bool { return p.Type == types.Invalid })
}

// likeness orders candidates in a message: those that fit more of the arguments come first.
func (c *Checker) likeness(k candidate, args []expr) (score int) {
	for i := range min(len(args), paramCount(k)) {
		if typ, _ := c.param(k, i, args[i].Type); typ == args[i].Type {
			score += 2
		}
	}
	return score + int(truth(paramCount(k) == len(args)))
}

func paramCount(k candidate) int {
	if k.function != nil {
		return len(k.function.Params)
	}
	return len(k.overload.Params)
}

func isVariadic(k candidate) bool {
	if f := k.function; f != nil {
		return f.Instruction != nil && f.Instruction.Variadic
	}
	return k.overload.Variadic
}

func (c *Checker) noteCandidates(callee *syntax.Expr, list []candidate) {
	const most = 5
	for _, k := range list[:min(len(list), most)] {
		if k.function != nil {
			c.list.Notef(k.function.Pos, "candidate: %s", c.signature(k))
		} else {
			c.list.Notef(0, "candidate: %s", c.signature(k))
		}
	}
	if len(list) > most {
		c.list.Notef(0, "and %d more overloads of '%s'", len(list)-most, c.text(callee.Name))
	}
}

func (c *Checker) signature(k candidate) string {
	params := make([]string, paramCount(k))
	for i := range params {
		typ, mode := c.param(k, i, types.Invalid)
		if params[i] = c.typeName(typ); mode == builtin.Out {
			params[i] = "out " + params[i]
		} else if mode == builtin.InOut || mode == builtin.Atomic {
			params[i] = "inout " + params[i]
		}
	}
	if k.function != nil {
		return k.function.Name + "(" + strings.Join(params, ", ") + ")"
	}
	return k.overload.Name + "(" + strings.Join(params, ", ") + ")"
}
