package golang_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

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
	if g.IntN(5) == 0 {
		return g.useReference()
	}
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
	var results []string
	for _, typ := range g.results {
		results = append(results, g.expr(typ, 1))
	}
	return "return " + strings.Join(results, ", ")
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
	switch g.IntN(6) {
	case 4:
		return "for " + i.name + " := range count(io, " + g.expr(i.typ, 1) + "%4) {\n" + g.block(depth-1, i) + "}"
	case 5:
		i.typ, v.typ = "uint8", "*uint32"
		return "for " + i.name + ", " + v.name + " := range " + g.argument("View") + ".each {\n" + g.block(depth-1, i, v) + "}"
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
	fmt.Fprintf(&out, "\nvar table%d = func() []uint32 {\nio := scratchIO()\nx := uint32(7)\n%sreturn io.Out\n}()\n", seed, g.block(2, symbol{name: "x", typ: "uint32"}))
	fmt.Fprintf(&out, "\n//gpu:compute size=1\nfunc K%d(c gpu.Compute, io *IO) {\nx, r := io.Out[2], io.Records[2]\n"+
		"for _, n := range table%[1]d { see(io, n) }\n%s}\n", seed, g.block(3, symbol{name: "x", typ: "uint32"}, symbol{name: "r", typ: "Record"}))
	return out.String()
}

const function = "func(uint32) uint32"

// function returns a function value, which is called only by statements, since it may change anything.
func (g *generator) function() string {
	switch choice := g.IntN(5); {
	case choice == 0 && g.literals < 2:
		return "twice(" + g.function() + ")"
	case choice == 1:
		return "(" + g.argument("*View") + ").advance"
	case choice == 2 || g.literals >= 2:
		return "(" + g.argument("*Inner") + ").bump"
	}
	around, results, param := g.around, g.results, symbol{name: g.fresh("p"), typ: "uint32"}
	g.around, g.results = nil, []string{"uint32"}
	g.literals++
	text := "func(" + param.name + " uint32) uint32 {\n" + g.block(g.IntN(2-g.literals+1), param) + g.returnStatement() + "\n}"
	g.literals--
	g.around, g.results = around, results
	return text
}

// useReference returns a statement that calls a function value, changes a struct that holds references, or copies.
func (g *generator) useReference() string {
	for range 4 {
		switch v := pick(g, g.variables...); v.typ {
		case function:
			return "see(io, " + v.name + "(" + g.expr("uint32", 1) + "))"
		case "View", "*View":
			return v.name + ".advance(" + g.expr("uint32", 1) + ")"
		}
	}
	if g.IntN(4) == 0 {
		return "clear(" + g.argument("[]uint32") + "[:1])"
	}
	return "see(io, int8(copy(" + g.argument("[]uint32") + ", " + g.argument("[]uint32") + ")))"
}
