package msl

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/translate/host"
)

// entry holds the parts of the entry point that stand around its body.
type entry struct {
	input, output      signature
	arguments          []member
	prologue, epilogue []string // statements
	sizes              string   // the name of the buffer of sizes
	sample             string   // the name of the sample's index
	sampleGlobal       int
	interpolants       map[ir.ID]string
}

// signature is the struct of the stage's inputs, or of its outputs.
type signature struct {
	typ, name string // typ is empty if there are no members
	members   []member
	variables []ir.ID // those that are members
}

// member is a member of a signature, or an argument of the entry point.
type member struct{ typ, name, attribute string }

func (m member) String() string {
	name, length, isArray := strings.Cut(m.name, "[")
	if isArray { // the attribute stands before the length
		length = " [" + length
	}
	return m.typ + " " + name + " [[" + m.attribute + "]]" + length
}

// add declares a member and returns the place.
func (s *signature) add(m member) string {
	s.members = append(s.members, m)
	return s.name + "." + m.name
}

// Metal's limits on locations.
const (
	maxAttributes = 31
	maxColors     = 8
)

// declareInterface writes the structs of the stage's inputs and outputs.
func (w *writer) declareInterface() {
	e := &w.entry
	e.input.name, e.output.name = w.Unique("in"), w.Unique("out")
	if w.stage.HasMode(grammar.ExecutionModeXfb) {
		w.Refuse(0, "transform feedback", "glsl")
	}
	w.findInterpolants()
	for _, v := range w.stage.Inputs {
		if w.stage.Uses(v.ID) {
			w.result.Inputs = append(w.result.Inputs, w.located(&e.input, v))
		}
	}
	for _, v := range w.stage.Outputs {
		w.result.Outputs = append(w.result.Outputs, w.located(&e.output, v))
	}
	w.builtIns()
	if w.declareSignature(&e.input, "_in"); e.input.typ != "" {
		e.arguments = append([]member{{e.input.typ, e.input.name, "stage_in"}}, e.arguments...)
	}
	if w.declareSignature(&e.output, "_out"); e.output.typ != "" {
		e.prologue = append([]string{e.output.typ + " " + e.output.name + " = {};"}, e.prologue...)
	}
}

func (w *writer) declareSignature(s *signature, suffix string) {
	if len(s.members) == 0 {
		return
	}
	s.typ = w.Unique(w.result.Entry.Name + suffix)
	w.Write("struct ", s.typ)
	w.Open()
	for _, m := range s.members {
		w.Line(m.String(), ";")
	}
	w.Close(";\n")
	w.globals.share("thread "+s.typ+"&", s.name, s.variables...)
}

// bindMember makes a variable a member of a signature.
func (w *writer) bindMember(s *signature, id ir.ID, m member, method string) {
	place := s.add(m)
	if s.variables = append(s.variables, id); w.m.Arg(id, 1) != 0 {
		w.entry.prologue = append(w.entry.prologue, place+" = "+w.Capture(func() { w.Expr(w.m.Arg(id, 1)) })+";")
	}
	w.Bind(id, place+method)
}

// located declares a variable that has a location.
func (w *writer) located(s *signature, v analysis.Variable) host.Variable {
	number, isInput := strconv.Itoa(int(v.Location.Value)), v.Class == grammar.StorageClassInput
	if v.Component.Value != 0 { // only a varying has one
		number += "_" + strconv.Itoa(int(v.Component.Value))
	}
	m, method, limit := member{w.TypeName(v.Type.ID), w.Name(v.ID), "user(locn" + number + ")"}, "", uint32(1<<31)
	switch isVertex := w.stage.Is(grammar.ExecutionModelVertex); {
	case v.Type.Component().Bits() == 64:
		w.Refuse(v.ID, "an input or output of 64-bit numbers", "glsl")
	case isVertex && isInput:
		m.attribute, limit = "attribute("+number+")", maxAttributes
	case !isVertex && !isInput:
		if m.attribute, limit = "color("+number+")", maxColors; v.Index.Set {
			m.attribute += ", index(" + strconv.Itoa(int(v.Index.Value)) + ")"
		}
	case isInput:
		method = w.interpolation(v, &m)
	}
	if v.Location.Value >= limit {
		w.Refuse(v.ID, fmt.Sprintf("location %d; the last of its kind is %d", v.Location.Value, limit-1), "")
	}
	w.bindMember(s, v.ID, m, method)
	return host.Variable{Source: v.Name, Name: m.name, Location: v.Location.Value, Component: v.Component.Value, Index: v.Index.Value}
}

func (w *writer) findInterpolants() {
	w.entry.interpolants = map[ir.ID]string{}
	if !w.stage.Is(grammar.ExecutionModelFragment) {
		return
	}
	for id := range w.m.All() {
		if isInterpolation(w.m, id) {
			w.entry.interpolants[w.Root(w.m.Arg(id, 2))] = ""
		}
	}
}

// interpolation completes a fragment input's member. An input that the code interpolates itself has a type of its
// own, and then this returns the method that gives its usual value.
func (w *writer) interpolation(v analysis.Variable, m *member) (method string) {
	has := func(kind grammar.Decoration) bool { return w.stage.Info.Index.Has(v.ID, kind) }
	where, how := "center", "perspective"
	switch {
	case has(grammar.DecorationExplicitInterpAMD):
		w.Refuse(v.ID, "explicit interpolation", "glsl")
	case has(grammar.DecorationFlat) || has(grammar.DecorationPerPrimitiveEXT) || !v.Type.Component().IsFloat():
		m.attribute += ", flat"
		return ""
	case has(grammar.DecorationSample):
		where = "sample"
	case has(grammar.DecorationCentroid):
		where = "centroid"
	}
	if has(grammar.DecorationNoPerspective) {
		how = "no_perspective"
	}
	if _, pulled := w.entry.interpolants[v.ID]; !pulled {
		if where != "center" || how != "perspective" {
			m.attribute += ", " + where + "_" + how
		}
		return ""
	}
	w.needs(23)
	m.typ, w.entry.interpolants[v.ID] = "interpolant<"+m.typ+", interpolation::"+how+">", w.entry.input.name+"."+m.name
	if where == "sample" {
		name := w.sampleIndex()
		w.globals.need(w.entry.sampleGlobal, v.ID)
		return ".interpolate_at_sample(" + name + ")"
	}
	return ".interpolate_at_" + where + "()"
}

// sampleIndex names the argument that has the sample's index, which several inputs may need.
func (w *writer) sampleIndex() string {
	if e := &w.entry; e.sample == "" {
		e.sample = w.Unique("sample_index")
		e.arguments, e.sampleGlobal = append(e.arguments, member{"uint", e.sample, "sample_id"}), w.globals.share("uint", e.sample)
	}
	return w.entry.sample
}

// interpolate writes an interpolation function. Metal's offsets start at the pixel's corner.
func (w *writer) interpolate(id ir.ID) {
	root, indexes := offsets.Path(w.m, w.m.Arg(id, 2))
	if w.entry.interpolants[root] == "" { // it is flat, or built in
		if w.stage.Info.Variable(root).BuiltIn.Set {
			w.Refuse(id, "interpolation of a built-in", "glsl")
		}
		w.Operand(w.m.Arg(id, 2), printer.Postfix)
		return
	}
	method := [...]string{"centroid()", "sample($u0)", "offset($o0 + 0.5f)"}[grammar.ExtOp(w.m.Arg(id, 1))-grammar.GLSLInterpolateAtCentroid]
	w.Format(w.entry.interpolants[root]+".interpolate_at_"+method, 0, w.m.Arg(id, 3))
	for _, index := range indexes {
		w.Format("[$0]", 0, index)
	}
}

func (w *writer) openEntry() {
	e, qualifier := &w.entry, "kernel"
	if w.stage.Is(grammar.ExecutionModelVertex) {
		qualifier = "vertex"
	} else if w.stage.Is(grammar.ExecutionModelFragment) {
		qualifier = "fragment"
	}
	if w.stage.HasMode(grammar.ExecutionModeEarlyFragmentTests) {
		w.Line("[[early_fragment_tests]]")
	}
	w.Write(qualifier, " ", cmp.Or(e.output.typ, "void"), " ", w.result.Entry.Name, "(")
	for i, argument := range e.arguments {
		if i > 0 {
			w.Write(",")
		}
		if len(e.arguments) > 1 {
			w.Write("\n    ")
		}
		w.Write(argument.String())
	}
	if len(e.arguments) > 1 {
		w.Write("\n")
	}
	w.Write(")")
	w.Open()
	for _, line := range e.prologue {
		w.Line(line)
	}
}
