package randglsl

import (
	"fmt"
	"strings"
)

func (g *generator) statement(depth int) {
	g.current.cost += g.repeats
	nested := depth > 0 && g.current.cost < maxCost
	switch n := g.IntN(100); {
	case n < 15 && nested:
		g.selection(depth)
	case n < 27 && nested:
		g.loop(depth)
	case n < 32 && nested:
		g.switchStatement(depth)
	case n < 45:
		g.declaration()
	case n < 55 && !g.current.pure:
		g.call()
	case n < 63 && !g.current.pure:
		g.line("%s %s %s;", pick(g, g.memoryWord(), g.fill("memory[$ & 7u]", g.basic(uintKind, 1), 1)), pick(g, "=", "+="), g.value(g.basic(uintKind, 1), 2))
	case n < 72 && !g.current.pure:
		t := g.basic(kind(g.IntN(4)), 1)
		g.observe(g.value(t, 2), t)
	case n < 76:
		g.splitResult()
	default:
		g.assignment()
	}
}

// observe mixes a value into the results.
func (g *generator) observe(text string, t *typ) {
	for i, part := range t.parts {
		g.observe(text+member(t, i), part)
	}
	if t.parts != nil {
		return
	}
	if t.kind == floatKind {
		text = "int(" + text + " * 16.0)"
	}
	g.line("sums[%d] = sums[%[1]d] * 31u + uint(%s);", g.IntN(39), text)
}

func (g *generator) declaration() { g.declare(g.anyType()) }

func (g *generator) declare(t *typ) string {
	v := variable{name: g.name("v"), typ: t}
	g.line("%s %s = %s;", t.name, v.name, g.value(t, 2))
	g.scope = append(g.scope, v)
	return v.name
}

func (g *generator) assignment() {
	switch target, t := g.place(nil, true, 2); {
	case t == nil:
		g.declaration()
	case (t.kind == intKind || t.kind == uintKind) && g.chance(10):
		g.line("%s%s;", target, pick(g, "++", "--"))
	case t.kind == intKind || t.kind == uintKind:
		g.line("%s %s %s;", target, pick(g, "=", "=", "+=", "-=", "*=", "^=", "|="), g.value(t, 2))
	default:
		g.line("%s = %s;", target, g.value(t, 3))
	}
}

// splitResult calls a built-in that has out parameters.
func (g *generator) splitResult() {
	n := 1 + g.IntN(4)
	t := g.basic(pick(g, intKind, uintKind, uintKind, floatKind), n)
	a, b := g.value(t, 1), g.value(t, 1)
	switch first := g.declare(t); {
	case t.kind == floatKind:
		g.line("%s = floor(frexp(%s, %s) * 16.0);", first, a, g.declare(g.basic(intKind, n)))
	case t.kind == intKind:
		g.line("imulExtended(%s, %s, %s, %s);", a, b, first, g.declare(t))
	case g.chance(33):
		g.line("umulExtended(%s, %s, %s, %s);", a, b, first, g.declare(t))
	default:
		g.line("%s = %s(%s, %s, %s);", first, pick(g, "uaddCarry", "usubBorrow"), a, b, g.declare(t))
	}
}

// call passes each out parameter a variable of its own, since their order of return is undefined.
func (g *generator) call() {
	if len(g.functions) == 0 {
		return
	}
	f := pick(g, g.functions...)
	if !g.afford(f.cost) {
		return
	}
	args := make([]string, len(f.params))
	for i, p := range f.params {
		if args[i] = g.value(p.typ, 1); p.qualifier != "" {
			args[i] = g.declare(p.typ)
		}
	}
	text := f.name + "(" + strings.Join(args, ", ") + ")"
	if f.result != nil {
		v := variable{name: g.name("r"), typ: f.result}
		text, g.scope = v.typ.name+" "+v.name+" = "+text, append(g.scope, v)
	}
	g.line("%s;", text)
}

func (g *generator) condition() string { return g.value(g.basic(boolKind, 1), 2) }

// body writes some statements in a scope of their own, and perhaps a jump after them.
func (g *generator) body(depth, jumpPercent int) {
	outer := len(g.scope)
	for range g.IntN(4) {
		g.statement(depth - 1)
	}
	if last := len(g.scope) - 1; last >= outer && !g.current.pure {
		g.observe(g.scope[last].name, g.scope[last].typ)
	}
	switch {
	case !g.chance(jumpPercent):
	case g.inLoop && g.chance(35):
		g.line("continue;")
	case (g.inLoop || g.inSwitch) && g.chance(60):
		g.line("break;")
	case g.current.name != "main" || g.chance(5):
		g.writeReturn()
	}
	g.scope = g.scope[:outer]
}

func (g *generator) writeReturn() {
	if g.current.result == nil {
		g.line("return;")
	} else {
		g.line("return %s;", g.value(g.current.result, 2))
	}
}

func (g *generator) selection(depth int) {
	g.open("%sif (%s)", pick(g, "", "", "", "", "[[flatten]] ", "[[dont_flatten]] "), g.condition())
	g.body(depth, 45)
	if g.chance(40) {
		g.indent--
		g.open("} else")
		g.body(depth, 25)
	}
	g.close()
}

func (g *generator) loop(depth int) {
	counter, trips := variable{g.name("i"), g.basic(intKind, 1), true, false}, g.IntN(5)
	i, hint, bound := counter.name, pick(g, "", "[[unroll]] "), fmt.Sprint(trips)
	if g.chance(30) {
		trips, bound = 3, g.fill("($ & 3)", counter.typ, 1)
	}
	repeats, inLoop, ending := g.repeats, g.inLoop, ""
	g.repeats, g.inLoop, g.scope = repeats*(trips+1), true, append(g.scope, counter)
	switch g.IntN(8) {
	case 0:
		g.line("int %s = 0;", i)
		g.open("%sdo", hint)
		ending = pick(g, "false", "++"+i+" < "+bound, "++"+i+" < "+bound+" && "+g.condition())
	case 1:
		g.line("int %s = 0;", i)
		g.open("%swhile (true)", hint)
		g.line("if (%s++ >= %s) break;", i, bound)
	case 2:
		g.open("%sfor (int %s = %s; %[2]s > 0 && %[4]s; %[2]s--)", hint, i, bound, g.condition())
	case 3:
		g.open("%sfor (int %s = 0; %[2]s < %s; %[2]s += 1 + (%[4]s & 1))", hint, i, bound, g.value(counter.typ, 2))
	default:
		g.open("%sfor (int %s = 0; %[2]s < %s; %[2]s++)", hint, i, bound)
	}
	g.body(depth, 10)
	if g.close(); ending != "" {
		g.line("while (%s);", ending)
	}
	g.repeats, g.inLoop, g.scope = repeats, inLoop, g.scope[:len(g.scope)-1]
}

func (g *generator) switchStatement(depth int) {
	inSwitch := g.inSwitch
	g.open("switch (%s & 3)", g.value(g.basic(intKind, 1), 1))
	g.inSwitch = true
	labels := g.Perm(5)[:1+g.IntN(4)]
	for i, label := range labels {
		text := fmt.Sprint("case ", label)
		if label == 4 {
			text = "default"
		}
		if i < len(labels)-1 && g.chance(15) {
			g.line("%s:", text)
			continue
		}
		g.open("%s:", text)
		g.body(depth, 30)
		if g.close(); g.chance(65) {
			g.line("break;")
		}
	}
	g.close()
	g.inSwitch = inSwitch
}
