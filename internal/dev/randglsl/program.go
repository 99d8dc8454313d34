// Package randglsl writes random compute shaders whose results GLSL defines exactly, so that
// any two compilers, or one compiler with and without optimization, must agree on them.
//
// Every variable is initialized, every index, divisor and shift is brought into range, no
// expression has side effects, and floats stay on a grid on which arithmetic does not round.
package randglsl

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A program has one buffer of Words unsigned integers at set 0, binding 0. It reads the first
// Inputs of them, which may hold anything, and needs the rest to be zero.
const (
	Words  = 64
	Inputs = 16
)

const prelude = `#version 450
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Data { uint inputs[16]; uint memory[8]; uint sums[39]; uint zero; };
layout(std430, binding = 0) buffer View { uint words[]; };
`

// variable is something in scope.
type variable struct {
	name     string
	typ      *typ
	readOnly bool
	global   bool
}

type function struct {
	name   string
	result *typ // or nil
	params []parameter
	pure   bool
	cost   int
}

type parameter struct {
	qualifier string
	typ       *typ
}

type generator struct {
	*rand.Rand
	text      strings.Builder
	indent    int
	names     int
	types     []*typ
	scope     []variable
	functions []*function

	current          *function
	repeats          int // how often the code being written may run for each call
	inLoop, inSwitch bool
}

// maxCost bounds the statements that one call of a function executes.
const maxCost = 1500

// Program returns the shader for a seed.
func Program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), current: &function{}}
	g.text.WriteString(prelude)
	g.declareTypes()
	for range g.IntN(4) {
		t := g.anyType()
		v := variable{g.name("g"), t, g.chance(30), true}
		qualifier := ""
		if v.readOnly {
			qualifier = "const "
		}
		g.line("%s%s %s = %s;", qualifier, t.name, v.name, g.literal(t))
		g.scope = append(g.scope, v)
	}
	for range g.IntN(5) {
		g.writeFunction(g.signature())
	}
	g.writeFunction(&function{name: "main"})
	return g.text.String()
}

func (g *generator) signature() *function {
	f := &function{name: g.name("f"), pure: g.chance(50)}
	if f.pure || g.chance(60) {
		f.result = g.anyType()
	}
	for range g.IntN(4) {
		p := parameter{typ: g.anyType()}
		if !f.pure {
			p.qualifier = pick(g, "", "", "inout ", "out ")
		}
		f.params = append(f.params, p)
	}
	return f
}

func (g *generator) writeFunction(f *function) {
	outer, result := len(g.scope), "void"
	if f.result != nil {
		result = f.result.name
	}
	var params []string
	var variables []variable
	for _, p := range f.params {
		v := variable{name: g.name("p"), typ: p.typ}
		params, variables = append(params, p.qualifier+p.typ.name+" "+v.name), append(variables, v)
	}
	g.current, g.repeats = f, 1
	g.open("%s %s(%s)", result, f.name, strings.Join(params, ", "))
	for i, v := range variables {
		if f.params[i].qualifier == "out " {
			g.line("%s = %s;", v.name, g.value(v.typ, 1))
		}
		g.scope = append(g.scope, v)
	}
	count := 1 + g.IntN(5)
	if f.name == "main" {
		count += 6
		g.line("sums[0] = 1u;") // or the buffer might be unused, and optimized away
	}
	for range 1 + g.IntN(3) {
		g.declaration()
	}
	for range count {
		g.statement(3)
	}
	if f.name == "main" {
		for _, v := range g.scope {
			g.observe(v.name, v.typ)
		}
	} else {
		g.writeReturn()
	}
	g.close()
	g.scope, g.functions = g.scope[:outer], append(g.functions, f)
}

func (g *generator) line(format string, args ...any) {
	g.text.WriteString(strings.Repeat("    ", g.indent))
	fmt.Fprintf(&g.text, format+"\n", args...)
}

func (g *generator) open(format string, args ...any) {
	g.line(format+" {", args...)
	g.indent++
}

func (g *generator) close() {
	g.indent--
	g.line("}")
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }
