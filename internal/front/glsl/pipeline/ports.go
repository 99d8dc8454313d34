package pipeline

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/target"
)

// slot is where an input or an output starts.
type slot struct{ location, component uint32 }

func (s slot) String() string {
	if s.component != 0 {
		return fmt.Sprintf("location %d, component %d", s.location, s.component)
	}
	return fmt.Sprintf("location %d", s.location)
}

func slotOf(q *types.Qualifiers) (at slot, found bool) {
	location, found := q.Layout.Get(types.Location)
	return slot{location, q.Layout.Value(types.Component)}, found
}

// firstSlot returns where a variable starts, if it or its members say.
func (s *Shader) firstSlot(v *program.Variable) (slot, bool) {
	if block := s.Block(v); block != nil && !v.Layout.Has(types.Location) {
		return slotOf(&block.Members[0].Qualifiers)
	}
	return slotOf(&v.Qualifiers)
}

// Ports returns the inputs or the outputs that are not built in, in the order of declaration.
func (s *Shader) Ports(storage types.Storage) (ports []*program.Variable) {
	for _, v := range s.Globals {
		if v.Storage == storage && v.Builtin == nil && v.SPIRV == nil && !v.Flags.Has(types.PerTask) {
			ports = append(ports, v)
		}
	}
	return ports
}

// Outputs finds the outputs of a shader by the rules of OpenGL.
type Outputs struct {
	shader *Shader
	byName map[string]*program.Variable
	bySlot map[slot]*program.Variable
}

// Outputs indexes the shader's outputs.
func (s *Shader) Outputs() Outputs {
	o := Outputs{s, map[string]*program.Variable{}, map[slot]*program.Variable{}}
	for _, v := range s.Ports(types.Output) {
		o.byName[s.Name(v)] = v
		if at, found := s.firstSlot(v); found {
			o.bySlot[at] = v
		}
	}
	return o
}

// Feeding returns the output that feeds an input of the next shader, or nil. Where both
// have a location it decides, and otherwise the name does.
func (o Outputs) Feeding(next *Shader, input *program.Variable) *program.Variable {
	named := o.byName[next.Name(input)]
	if at, found := next.firstSlot(input); found && (named == nil || !o.shader.NeedsLocation(named)) {
		return o.bySlot[at]
	}
	return named
}

func checkPorts(from []*Shader, to *Shader) {
	switch {
	case to.Stage == front.Mesh:
		checkPayload(from[0], to)
	case to.matchesByName():
		checkNamedPorts(from, to)
	default:
		checkLocatedPorts(from[0], to)
	}
}

// checkNamedPorts follows OpenGL, where an input that is never used need not be fed.
func checkNamedPorts(from []*Shader, to *Shader) {
	var outputs []Outputs
	for _, s := range from {
		outputs = append(outputs, s.Outputs())
	}
	for _, v := range to.Ports(types.Input) {
		input, fed := to.declared(v, to.PortType(v)), false
		for i, s := range from {
			if output := outputs[i].Feeding(to, v); output != nil && !fed {
				checkLink(input, s.declared(output, s.PortType(output)))
				fed = true
			}
		}
		if fed || v.Uses&program.Named == 0 {
			continue
		}
		wanted := "named '" + input.name + "'"
		if at, found := to.firstSlot(v); found {
			wanted = "at " + at.String()
		}
		reportUnfed(input, from[0], wanted)
	}
}

func reportUnfed(input declaration, from *Shader, wanted string) {
	input.shader.List.Errorf(input.pos, "nothing feeds the input '%s': the %v shader %s has no output %s",
		input.name, from.Stage, from.Files.Locate(from.mainPos()).File, wanted)
	outputs := from.Ports(types.Output)
	if i := slices.IndexFunc(outputs, func(v *program.Variable) bool { return from.Name(v) == input.name }); i >= 0 {
		at, _ := from.firstSlot(outputs[i])
		input.shader.List.Notef(0, "its output '%s', at %s, has %v", input.name, from.place(outputs[i].Pos), at)
	}
}

// located is an input or an output, or a member of a block that is one.
type located struct {
	declaration
	at slot
}

func (s *Shader) locatedPorts(storage types.Storage) (ports []located) {
	for _, v := range s.Ports(storage) {
		d := s.declared(v, s.PortType(v))
		at, _ := s.firstSlot(v)
		if s.Block(v) == nil || d.typ.IsArray() {
			ports = append(ports, located{d, at})
			continue
		}
		for i := range d.members() {
			member := d.member(i)
			if member.Flags.Has(types.PerView) && member.typ.IsArray() {
				member.typ = s.Types.Element(member.typ)
			}
			if own, found := slotOf(member.Qualifiers); found {
				at = own
			}
			ports = append(ports, located{member, at})
			at = slot{location: at.location + s.Types.Locations(member.typ)}
		}
	}
	return ports
}

// checkLocatedPorts follows Vulkan, where every input must be fed.
func checkLocatedPorts(from, to *Shader) {
	outputs := map[slot]declaration{}
	for _, output := range from.locatedPorts(types.Output) {
		outputs[output.at] = output.declaration
	}
	for _, input := range to.locatedPorts(types.Input) {
		output, found := outputs[input.at]
		if !found {
			reportUnfed(input.declaration, from, "that starts at "+input.at.String())
			continue
		}
		if takesWiderOutputs(to.Target) && input.typ.IsVector() && output.typ.IsVector() && output.typ.Rows() > input.typ.Rows() {
			output.typ = types.Vector(output.typ.Scalar(), input.typ.Rows())
		}
		checkLink(input.declaration, output)
	}
}

// takesWiderOutputs reports whether every device has maintenance4, which lets an input ignore the end of a vector.
func takesWiderOutputs(env target.Env) bool { return env.API == target.Vulkan && env.Version >= 13 }

// flagWord is a qualifier and its spelling.
type flagWord struct {
	flag types.Flags
	word string
}

var (
	rateWords          = []flagWord{{types.Patch, "patch"}, {types.PerPrimitive, "per primitive"}}
	interpolationWords = []flagWord{{types.Flat, "flat"}, {types.NoPerspective, "noperspective"}}
	invarianceWords    = []flagWord{{types.Invariant, "invariant"}}
)

// checkLink compares an input with the output that feeds it.
func checkLink(input, output declaration) {
	if !agreeOnFlags(input, output, rateWords) || !agree(input, output) {
		return
	}
	if input, output = input.base(), output.base(); !input.shader.Types.IsBlock(input.typ) {
		checkQualifiers(input, output)
		return
	}
	for i := range input.members() {
		if in, out := input.member(i), output.member(i); agreeOn(in, out, types.Location, "location") {
			checkQualifiers(in, out)
		}
	}
}

// checkQualifiers compares the qualifiers that older versions of OpenGL want on both sides.
// Elsewhere those of the fragment shader decide.
func checkQualifiers(input, output declaration) {
	s := input.shader
	plain := s.Rules == dialect.OpenGL
	if plain && !s.AtLeast(420, 300) {
		agreeOnFlags(input, output, invarianceWords)
	}
	if plain && (s.IsES() || s.Version < 440) {
		agreeOnFlags(input, output, interpolationWords)
		return
	}
	for _, row := range interpolationWords {
		if s.Stage == front.Fragment && output.Flags.Has(row.flag) && !input.Flags.Has(row.flag) && s.Rules != dialect.Relaxed {
			s.List.Warnf(input.pos, "'%s' is not %s here, so it has no effect that %s is", input.name, row.word, output.mention(input.name))
		}
	}
}

func agreeOnFlags(d, other declaration, words []flagWord) bool {
	for _, row := range words {
		switch has := d.Flags.Has(row.flag); {
		case has == other.Flags.Has(row.flag):
			continue
		case has:
			d.disagree(other, "is "+row.word, "is not")
		default:
			d.disagree(other, "is not "+row.word, "is")
		}
		return false
	}
	return true
}

// checkPayload compares what a task shader passes to a mesh shader.
func checkPayload(task, mesh *Shader) {
	isPayload := func(v *program.Variable) bool {
		return v.Storage == types.TaskPayload || v.Flags.Has(types.PerTask)
	}
	taken, given := slices.IndexFunc(mesh.Globals, isPayload), slices.IndexFunc(task.Globals, isPayload)
	if taken < 0 {
		return
	}
	input := mesh.declared(mesh.Globals[taken], mesh.Globals[taken].Type)
	if given < 0 {
		reportUnfed(input, task, "that is a payload")
		return
	}
	agree(input, task.declared(task.Globals[given], task.Globals[given].Type))
}
