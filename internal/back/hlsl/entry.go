package hlsl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/translate/host"
)

// entry is the function that Direct3D calls, and the structs that it takes and returns.
type entry struct {
	*writer
	options       *translation.Options
	input, output signature
	extras        extras
}

// signature is one of those structs.
type signature struct {
	name    string   // of the variable
	members []member // in the order of their registers
	copies  []string // the statements that move values between it and the statics
}

type member struct{ qualifiers, typ, name, semantic string }

// add declares a member unless one has its semantic, and returns the place.
func (s *signature) add(m member) string {
	at := slices.IndexFunc(s.members, func(other member) bool { return other.semantic == m.semantic })
	if at < 0 {
		at, s.members = len(s.members), append(s.members, m)
	}
	return s.name + "." + s.members[at].name
}

func (s *signature) copy(to, from string) { s.copies = append(s.copies, to+" = "+from+";") }

// Direct3D's limits on locations. The position takes one of the 32 registers between stages.
const (
	maxAttributes = 32
	maxVaryings   = 31
	maxTargets    = 8
)

// newEntry names the stage variables, and declares the buffer of extra data if there is any.
func (w *writer) newEntry(options *translation.Options) *entry {
	e := &entry{writer: w, options: options, input: signature{name: w.Unique("input")}, output: signature{name: w.Unique("output")}}
	s := w.stage
	inputs := s.Inputs
	for len(inputs) > 0 && !s.Uses(inputs[len(inputs)-1].ID) {
		inputs = inputs[:len(inputs)-1]
	}
	switch s.Entry.Model {
	case grammar.ExecutionModelVertex:
		e.attributes(inputs)
		e.position(&e.output)
		w.result.Outputs = e.varyings(&e.output, s.Outputs)
	case grammar.ExecutionModelFragment:
		e.position(&e.input)
		w.result.Inputs = e.varyings(&e.input, inputs)
		e.targets()
	}
	e.builtIns()
	e.declareExtras()
	return e
}

// located checks a variable that has a location, and describes it for the map.
func (e *entry) located(v analysis.Variable, semantic string, limit uint32) host.Variable {
	number := v.Location.Value + v.Index.Value
	switch {
	case v.Type.Component().Bits() == 64:
		e.Refuse(v.ID, "an input or output of 64-bit numbers", "glsl")
	case number >= limit || v.Index.Value != 0 && v.Location.Value != 0:
		e.Refuse(v.ID, fmt.Sprintf("location %d; the last of its kind is %d", v.Location.Value, limit-1), "")
	}
	return host.Variable{Source: v.Name, Name: e.Name(v.ID), Location: v.Location.Value, Index: v.Index.Value, Semantic: semantic + strconv.Itoa(int(number))}
}

func (e *entry) attributes(list []analysis.Variable) {
	for _, v := range list {
		if e.stage.Uses(v.ID) {
			listed := e.located(v, "TEXCOORD", maxAttributes)
			e.input.copy(listed.Name, e.input.add(member{"", e.TypeName(v.Type.ID), listed.Name, listed.Semantic}))
			e.result.Inputs = append(e.result.Inputs, listed)
		}
	}
}

func (e *entry) targets() {
	for _, v := range e.stage.Outputs {
		listed := e.located(v, "SV_Target", maxTargets)
		e.output.copy(e.output.add(member{"", e.TypeName(v.Type.ID), listed.Name, listed.Semantic}), listed.Name)
		e.result.Outputs = append(e.result.Outputs, listed)
	}
}

// position puts SV_Position in the first register, whether or not the shader uses it.
func (e *entry) position(s *signature) {
	m := member{"", "float4", e.Unique("position"), "SV_Position"}
	id := e.stage.BuiltIn(grammar.BuiltInPosition)
	switch {
	case id != 0 && e.stage.Info.Index.Has(id, grammar.DecorationInvariant):
		m.qualifiers = "precise "
	case e.depthSemantic() != "SV_Depth":
		m.qualifiers = "noperspective centroid "
	case e.stage.BuiltIn(grammar.BuiltInFragCoord) != 0 && e.stage.RunsPerSample():
		m.qualifiers = "noperspective sample "
	}
	if place := s.add(m); id == 0 && s == &e.output {
		s.copy(place, "0")
	}
}

// varyings gives each location a whole register, also those that the shader skips. Direct3D links stages by register,
// and packs small values together, so otherwise a stage would have to know all of the other's variables.
func (e *entry) varyings(s *signature, list []analysis.Variable) (listed []host.Variable) {
	next := uint32(0)
	for _, v := range list {
		described := e.located(v, "TEXCOORD", maxVaryings)
		for ; next < v.Location.Value; next++ {
			number := strconv.Itoa(int(next))
			s.add(member{"", "float4", e.Unique("unused" + number), "TEXCOORD" + number})
		}
		place := s.add(member{e.interpolation(v), e.TypeName(e.m.Vector(e.m.Scalar(v.Type.ID), 4)), described.Name, described.Semantic})
		if count := e.m.Components(v.Type.ID); count < 4 {
			place += ".xyz"[:1+count]
		}
		if s == &e.output {
			s.copy(place, described.Name)
		} else if e.stage.Uses(v.ID) {
			s.copy(described.Name, place)
		}
		listed, next = append(listed, described), next+1
	}
	return listed
}

func (e *entry) interpolation(v analysis.Variable) (qualifiers string) {
	has := func(kind grammar.Decoration) bool { return e.stage.Info.Index.Has(v.ID, kind) }
	if has(grammar.DecorationExplicitInterpAMD) {
		e.Refuse(v.ID, "explicit interpolation", "glsl")
	}
	if has(grammar.DecorationInvariant) && v.Class == grammar.StorageClassOutput {
		qualifiers = "precise "
	}
	if has(grammar.DecorationFlat) || has(grammar.DecorationPerPrimitiveEXT) || !v.Type.Component().IsFloat() {
		return qualifiers + "nointerpolation "
	}
	if has(grammar.DecorationNoPerspective) {
		qualifiers += "noperspective "
	}
	switch {
	case has(grammar.DecorationSample):
		return qualifiers + "sample "
	case has(grammar.DecorationCentroid):
		return qualifiers + "centroid "
	}
	return qualifiers
}

// declare writes a signature's struct and returns its name, or "" if it has no members.
func (e *entry) declare(s *signature, hint string) string {
	if len(s.members) == 0 {
		return ""
	}
	name := e.Unique(hint)
	e.Write("struct ", name)
	e.Open()
	for _, m := range s.members {
		e.Line(m.qualifiers, m.typ, " ", m.name, " : ", m.semantic, ";")
	}
	e.Close(";\n")
	return name
}

func (e *entry) write() {
	input, output := e.declare(&e.input, "Input"), e.declare(&e.output, "Output")
	if size := e.stage.Size; e.stage.Is(grammar.ExecutionModelGLCompute) {
		if size[0] > 1024 || size[1] > 1024 || size[2] > 64 || size[0]*size[1]*size[2] > 1024 {
			e.Refuse(0, "a workgroup of more than 1024 invocations, or more than 64 deep", "")
		}
		e.Line(fmt.Sprintf("[numthreads(%d, %d, %d)]", size[0], size[1], size[2]))
	}
	if e.stage.HasMode(grammar.ExecutionModeEarlyFragmentTests) {
		e.Line("[earlydepthstencil]")
	}
	if e.Write(cmp.Or(output, "void"), " ", e.result.Entry.Name, "("); input != "" {
		e.Write(input, " ", e.input.name)
	}
	e.Write(")")
	e.Open()
	for _, line := range append(e.input.copies, e.Name(e.stage.Entry.Function)+"();") {
		e.Line(line)
	}
	if output != "" {
		e.Line(output, " ", e.output.name, ";")
		for _, line := range e.output.copies {
			e.Line(line)
		}
		e.Line("return ", e.output.name, ";")
	}
	e.Close()
}
