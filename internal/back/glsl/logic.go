package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// componentwise returns a row that applies a scalar's template to each component. # stands for the selector.
func componentwise(count int, text string, sign printer.Sign) op {
	parts := make([]string, count)
	for i := range parts {
		selector := "[" + itoa(i) + "]"
		if count <= 4 {
			selector = "." + "xyzw"[i:i+1]
		}
		parts[i] = strings.ReplaceAll(text, "#", selector)
	}
	return template("$T("+strings.Join(parts, ", ")+")", sign)
}

var vectorComparisons = [...][2]string{
	{"==", "equal"}, {"!=", "notEqual"}, {"<", "lessThan"}, {">", "greaterThan"}, {"<=", "lessThanEqual"}, {">=", "greaterThanEqual"},
}

// relational has what differs from C: GLSL's operators take no vectors, or give one Boolean for all.
func (w *writer) relational(id ir.ID) (row op, found bool) {
	m, code := w.m, w.m.Op(id)
	row, count := printer.Common(code), m.Components(m.Type(id))
	if w.legacy && (code == grammar.OpIsNan || code == grammar.OpIsInf) {
		tests := [...]string{"$c0 != $c0", "notEqual($0, $0)"}
		if code == grammar.OpIsInf {
			tests = [...]string{"abs($0) > 3.4028235e38", "greaterThan(abs($0), $t0(3.4028235e38))"}
		}
		return loosely(template(tests[min(count-1, 1)], asIs), printer.Comparison), true
	}
	if !isVector(m, m.Type(id)) || row == (op{}) {
		return row, false
	}
	switch {
	case code == grammar.OpLogicalNot && w.inConstant:
		return componentwise(count, "!$p0#", asIs), true
	case code == grammar.OpLogicalNot:
		return call("not", asIs), true
	case row.Form == printer.Template:
		return componentwise(count, strings.NewReplacer("$c0", "$p0#", "$c1", "$p1#").Replace(row.Text), asIs), true
	case row.Prec == printer.Comparison && !w.inConstant: // a call is no specialization constant
		for _, pair := range &vectorComparisons {
			if pair[0] == row.Text {
				return call(pair[1], row.Sign), true
			}
		}
	}
	return componentwise(count, "$p0# "+row.Text+" $p1#", row.Sign), true
}

func (w *writer) choice(id ir.ID) op {
	m, typ := w.m, w.m.Type(id)
	byComponent := isVector(m, m.Type(m.Arg(id, 0)))
	switch {
	case !m.IsBool(typ) && byComponent == isVector(m, typ) && w.isAll(m.Arg(id, 1), 1) && w.isAll(m.Arg(id, 2), 0):
		return template("$T($0)", asIs)
	case w.es && (m.IsArray(typ) || m.Op(typ) == grammar.OpTypeStruct): // WebGL's ?: takes neither
		return statements("$$ = $2\nif ($0) $$ = $1")
	case !byComponent:
		return op{Form: printer.Core}
	case !w.inConstant && !w.legacy && (m.IsFloat(typ) || w.has(&integerMix)):
		return template("mix($2, $1, $0)", asIs)
	}
	return componentwise(m.Components(typ), "$p0# ? $p1# : $p2#", asIs)
}

// isAll reports whether a value is a constant scalar or vector that has a number in every component.
func (w *writer) isAll(id ir.ID, number float64) bool {
	if !ir.IsConstant(w.m.Op(id)) || w.m.Width(w.m.Type(id)) == 0 || w.m.Op(w.m.Type(id)) == grammar.OpTypeMatrix {
		return false
	}
	want := uint64(number)
	if s := w.scalar(w.m.Type(id)); s.IsFloat() {
		want = s.FromFloat(number)
	}
	values := w.info.Value(id)
	for _, bits := range values {
		if bits != want {
			return false
		}
	}
	return len(values) > 0
}
