package golang_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The generator writes programs whose results Go defines: nothing panics, floats hold only small
// integers, and the only effect within an expression is on a counter that only calls read.

const prelude = `package main

import "github.com/goshade/goshade/gpu"

type Inner struct {
	P uint32
	Q [2]int16
}

type Record struct {
	Inner
	W uint64
	B [4]uint8
	S int32
}

type IO struct {
	Out     []uint32 ` + "`gpu:\"binding=0\"`" + `
	Records []Record ` + "`gpu:\"binding=1\"`" + `
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func (io *IO) tick() uint32 { io.Out[1] = io.Out[1]*5 + 1; return io.Out[1] }

func see[T integer](io *IO, x T) { io.Out[0] = io.Out[0]*33 ^ uint32(x) ^ uint32(uint64(x)>>32) }

func (n *Inner) bump(by uint32) uint32 { n.P += by; n.Q[by%2]--; return n.P }

func (n Inner) sum() uint32 { n.P += uint32(n.Q[0]); return n.P + uint32(n.Q[1]) }

func at[T any](s []T, i uint32) *T { return &s[i%uint32(len(s))] }
`

var integers = []string{"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"}

var dataTypes = append([]string{"bool", "uint32", "int32", "Inner", "Record", "[3]uint32", "[2]Inner"}, integers...)

// parts lists the selectors of each composite type and their types. # stands for an index.
var parts = map[string][][2]string{
	"Inner":     {{".P", "uint32"}, {".Q[#%2]", "int16"}},
	"Record":    {{".Inner", "Inner"}, {".P", "uint32"}, {".W", "uint64"}, {".B[#%4]", "uint8"}, {".S", "int32"}},
	"[3]uint32": {{"[#%3]", "uint32"}},
	"[2]Inner":  {{"[#%2]", "Inner"}},
}

type symbol struct {
	name, typ string
	fixed     bool // a loop's counter
}

type helper struct {
	name            string
	params, results []string
}

type breakable struct {
	label       string
	loops, used bool
}

type generator struct {
	*rand.Rand
	names     int
	variables []symbol
	around    []*breakable
	helpers   []helper
	results   []string // of the function in hand
}

func pick[T any](g *generator, list ...T) T { return list[g.IntN(len(list))] }

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// place returns something of that type that can be assigned to, or "" if it finds none.
func (g *generator) place(wanted string, depth int) string {
	for range 12 {
		v := pick(g, g.variables...)
		text, typ := v.name, v.typ
		if elem, isSlice := strings.CutPrefix(typ, "[]"); isSlice {
			text, typ = pick(g, text+"[#%uint32(len("+text+"))]", "(*at("+text+", #))"), elem
		} else if elem, isPointer := strings.CutPrefix(typ, "*"); isPointer {
			text, typ = "(*"+text+")", elem
		}
		for typ != wanted && parts[typ] != nil {
			part := pick(g, parts[typ]...)
			text, typ = text+part[0], part[1]
		}
		if typ == wanted && !v.fixed {
			for strings.Contains(text, "#") {
				text = strings.Replace(text, "#", g.expr("uint32", depth-1), 1)
			}
			return text
		}
	}
	return ""
}

// expr returns an expression that is not constant.
func (g *generator) expr(typ string, depth int) string {
	if depth >= 0 && (depth == 0 || g.IntN(4) == 0 || parts[typ] != nil && g.IntN(2) == 0) {
		if text := g.place(typ, depth); text != "" {
			return text
		}
	}
	of := func(typ string) string { return g.expr(typ, depth-1) }
	switch typ {
	case "Inner":
		return "(Inner{Q: [2]int16{1: " + of("int16") + "}, P: " + of("uint32") + "})"
	case "Record":
		return "(Record{Inner: " + of("Inner") + ", W: " + of("uint64") + "})"
	case "[3]uint32":
		return "([...]uint32{" + of("uint32") + ", 7, " + of("uint32") + "})"
	case "[2]Inner":
		return "([2]Inner{" + of("Inner") + "})"
	case "bool":
		return g.condition(depth)
	}
	if depth <= 0 {
		if v := pick(g, g.variables...); slices.Contains(integers, v.typ) {
			return typ + "(" + v.name + ")"
		}
		return fmt.Sprintf("%s(io.Out[%d])", typ, 2+g.IntN(6))
	}
	return g.arithmetic(typ, of)
}

func (g *generator) arithmetic(typ string, of func(typ string) string) string {
	right := func() string {
		if g.IntN(4) == 0 {
			return pick(g, "1", "3", "8", "127", "^"+typ+"(0)")
		}
		return of(typ)
	}
	switch g.IntN(12) {
	case 0:
		return "(" + of(typ) + pick(g, " / (", " % (") + right() + " | 1))"
	case 1:
		return "(" + of(typ) + pick(g, " << ", " >> ") + pick(g, "3", "31", "64", of("uint8"), "("+of(pick(g, "uint32", "uint64", "int32"))+" & 63)") + ")"
	case 2:
		return pick(g, "(-", "(^") + of(typ) + ")"
	case 3:
		return pick(g, "min(", "max(") + of(typ) + ", " + right() + ")"
	case 4, 5:
		return typ + "(" + of(pick(g, integers...)) + ")"
	case 6:
		return typ + "(" + pick(g, "io.tick()", of("Inner")+".sum()") + ")"
	case 7:
		return typ + "(int32(max(float32(" + of("int8") + ")" + pick(g, "*", "+", "-") + "float32(" + of("uint8") + "), -99) / 4))"
	}
	return "(" + of(typ) + pick(g, " + ", " - ", " * ", " & ", " | ", " ^ ", " &^ ") + right() + ")"
}

func (g *generator) condition(depth int) string {
	switch typ := pick(g, dataTypes...); {
	case depth > 0 && g.IntN(3) == 0:
		return pick(g, "(", "!(") + g.expr("bool", depth-1) + pick(g, " && ", " || ") + g.expr("bool", depth-1) + ")"
	case depth > 0 && slices.Contains(integers, typ):
		return "(" + g.expr(typ, depth-1) + pick(g, " < ", " <= ", " > ", " >= ", " != ") + g.expr(typ, depth-1) + ")"
	case depth > 0:
		return "(" + g.expr(typ, depth-1) + pick(g, " == ", " != ") + g.expr(typ, depth-1) + ")"
	}
	return "(" + g.expr("uint32", depth-1) + "%3 != 0)"
}

// argument returns a value of any type, a pointer or a slice included; or "".
func (g *generator) argument(typ string) string {
	if typ == "[]uint32" {
		if array := g.place("[3]uint32", 1); array != "" && g.IntN(2) == 0 {
			return array + "[" + g.expr("uint32", 0) + "%3:]"
		}
		return pick(g, "io.Out[8:]", "io.Out[8:][2+"+g.expr("uint8", 0)+"%4:9]")
	}
	if elem, isPointer := strings.CutPrefix(typ, "*"); isPointer {
		if target := g.place(elem, 1); target != "" {
			return "&" + target
		}
		return map[string]string{"uint32": "&io.Out[9]", "Inner": "&io.Records[1].Inner", "Record": "&io.Records[0]"}[elem]
	}
	return g.expr(typ, 2)
}

func (g *generator) anyType() string {
	if g.IntN(3) == 0 {
		return pick(g, "*uint32", "*Inner", "*Record", "[]uint32")
	}
	return pick(g, dataTypes...)
}

// observe returns a statement that makes the result depend on a variable.
func (g *generator) observe(v symbol) string {
	text, typ := v.name, v.typ
	switch {
	case typ == "bool":
		return "if " + text + " { io.tick() }\n"
	case strings.HasPrefix(typ, "[]"):
		return "see(io, " + text + "[0]+uint32(len(" + text + ")))\n"
	case typ[0] == '*':
		text, typ = "(*"+text+")", typ[1:]
	}
	for parts[typ] != nil {
		part := pick(g, parts[typ]...)
		text, typ = text+strings.ReplaceAll(part[0], "#", fmt.Sprint(g.IntN(12))), part[1]
	}
	return "see(io, " + text + ")\n"
}

func (g *generator) block(depth int, declared ...symbol) string {
	var out strings.Builder
	outer := len(g.variables)
	g.variables = append(g.variables, declared...)
	for range 1 + g.IntN(3) + depth {
		out.WriteString(g.statement(depth) + "\n")
	}
	for _, v := range g.variables[outer:] {
		out.WriteString(g.observe(v))
	}
	g.variables = g.variables[:outer]
	return out.String()
}

func (g *generator) statement(depth int) string {
	typ, number := pick(g, dataTypes...), pick(g, integers...)
	switch choice := g.IntN(9 + 5*min(depth, 1)); choice {
	case 0, 1:
		v := symbol{name: g.fresh("v"), typ: g.anyType()}
		text := v.name + " := " + g.argument(v.typ)
		if slices.Contains(dataTypes, v.typ) && g.IntN(4) == 0 {
			text = "var " + v.name + " " + v.typ
		}
		g.variables = append(g.variables, v)
		return text
	case 2:
		if a, b := g.place(typ, 1), g.place(typ, 1); a != "" && b != "" {
			return a + ", " + b + " = " + b + ", " + g.expr(typ, 2)
		}
	case 3, 4:
		if target := g.place(number, 2); target != "" {
			return target + pick(g, "++", "--", pick(g, " = ", " += ", " *= ", " ^= ", " &^= ")+g.expr(number, 3), " >>= "+g.expr("uint8", 1)+"%40")
		}
	case 5:
		return g.call()
	case 6:
		if v := pick(g, g.variables[2:]...); v.typ == "[]uint32" {
			return fmt.Sprintf("if len(%s) > 1 { %[1]s = %[1]s[1:] }", v.name)
		} else if target := g.place("Inner", 1); target != "" {
			return target + ".bump(" + g.expr("uint32", 1) + ")"
		}
	case 7, 8:
		return "if " + g.expr("bool", 1) + " { " + g.jump() + " }"
	case 9:
		return "if " + g.expr("bool", 2) + " {\n" + g.block(depth-1) + "} else {\n" + g.block(depth-1) + "}"
	default:
		return g.construct(choice < 12, depth)
	}
	return "see(io, " + g.expr(number, 3) + ")"
}

func (g *generator) jump() string {
	if len(g.around) == 0 || g.IntN(12) == 0 {
		if g.results == nil {
			return "io.tick()" // leaving a kernel would skip too much
		}
		return g.returnStatement()
	}
	target, word := pick(g, g.around...), "break"
	if target.loops && g.IntN(2) == 0 {
		word = "continue"
	}
	if g.IntN(3) == 0 {
		return word
	}
	target.used = true
	return word + " " + target.label
}

func (g *generator) returnStatement() string {
	return "return " + g.expr(g.results[0], 1) + ", " + g.expr(g.results[1], 1)
}

func (g *generator) call() string {
	if len(g.helpers) == 0 {
		return "io.tick()"
	}
	h, args := pick(g, g.helpers...), "io"
	for _, param := range h.params {
		args += ", " + g.argument(param)
	}
	a, b := g.fresh("r"), g.fresh("r")
	g.variables = append(g.variables, symbol{name: a, typ: h.results[0]}, symbol{name: b, typ: h.results[1]})
	return fmt.Sprintf("%s, %s := %s(%s)", a, b, h.name, args)
}

// construct returns a loop or a switch.
func (g *generator) construct(loops bool, depth int) (text string) {
	self := &breakable{label: g.fresh("L"), loops: loops}
	g.around = append(g.around, self)
	if loops {
		text = g.loop(depth)
	} else {
		text = g.switchStatement(depth)
	}
	if g.around = g.around[:len(g.around)-1]; self.used {
		return self.label + ":\n" + text
	}
	return text
}

func (g *generator) loop(depth int) string {
	i, v := symbol{g.fresh("i"), pick(g, integers...), true}, symbol{name: g.fresh("v"), typ: "uint32"}
	switch g.IntN(4) {
	case 0:
		return "for " + i.name + " := range " + g.expr(i.typ, 1) + "%4 {\n" + g.block(depth-1, i) + "}"
	case 1:
		step := pick(g, "++", " += 1 + "+i.typ+"(io.tick()>>9%2)")
		return fmt.Sprintf("for %s := %s(0); %[1]s < 3 && %[3]s; %[1]s%[4]s {\n%[5]s}", i.name, i.typ, g.expr("bool", 0), step, g.block(depth-1, i))
	case 2:
		return "for _, " + v.name + " := range " + g.expr("[3]uint32", 1) + " {\n" + g.block(depth-1, v) + "}"
	}
	return "for _, " + v.name + " := range io.Out[10:13] {\n" + g.block(depth-1, v) + "}"
}

func (g *generator) switchStatement(depth int) string {
	typ, form, clauses := pick(g, integers...), g.IntN(3), 1+g.IntN(4)
	text, defaultAt := "switch "+g.expr(typ, 1)+"%5 {\n", g.IntN(clauses+1)
	if form == 2 {
		text = "switch {\n"
	}
	for i := range clauses {
		switch {
		case i == defaultAt:
			text += "default:\n"
		case form == 0:
			text += fmt.Sprintf("case %d, %d:\n", i, i+4)
		case form == 1:
			text += "case " + g.expr(typ, 1) + "%5, " + g.expr(typ, 0) + "%3:\n"
		default:
			text += "case " + g.expr("bool", 1) + ":\n"
		}
		if text += g.block(depth - 1); i < clauses-1 && g.IntN(3) == 0 {
			text += "fallthrough\n"
		}
	}
	return text + "}"
}

// generateKernel returns the source of the kernel K<seed> and of its helpers.
func generateKernel(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 7))}
	g.variables = []symbol{{name: "io.Out[8:]", typ: "[]uint32"}, {name: "io.Records", typ: "[]Record"}}
	var out strings.Builder
	for i := range 2 {
		h := helper{fmt.Sprintf("f%d_%d", seed, i), nil, []string{pick(g, dataTypes...), pick(g, dataTypes...)}}
		params, list := []symbol{}, "io *IO"
		for range 3 {
			param := symbol{name: g.fresh("p"), typ: g.anyType()}
			params, h.params, list = append(params, param), append(h.params, param.typ), list+", "+param.name+" "+param.typ
		}
		g.results = h.results
		fmt.Fprintf(&out, "\nfunc %s(%s) (%s) {\n%s%s\n}\n", h.name, list, strings.Join(h.results, ", "), g.block(1, params...), g.returnStatement())
		g.helpers = append(g.helpers, h)
	}
	g.results = nil
	fmt.Fprintf(&out, "\n//gpu:compute size=1\nfunc K%d(c gpu.Compute, io *IO) {\nx, r := io.Out[2], io.Records[2]\n%s}\n",
		seed, g.block(3, symbol{name: "x", typ: "uint32"}, symbol{name: "r", typ: "Record"}))
	return out.String()
}
