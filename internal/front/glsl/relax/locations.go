package relax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// link is what takes one range of locations: an output and the inputs that it feeds, or a port on its own.
type link []use

// assignLocations numbers the inputs of the first stage, the outputs of the last, and what passes between each two.
func assignLocations(shaders []*shader) {
	for i, s := range shaders {
		if i == 0 {
			locate(s.links(types.Input))
		}
		links := s.links(types.Output)
		if i+1 < len(shaders) {
			links = s.connect(links, shaders[i+1])
		}
		locate(links)
	}
}

// links returns a link for each input or output: the shader's own in the order of
// declaration, and then those of the compatibility profile.
func (s *shader) links(storage types.Storage) (links []link) {
	rank := func(v *variable) int {
		if !strings.HasPrefix(v.Name, "gl_") {
			return -1
		}
		return max(slices.Index(s.varyings[storage-types.Input][:], v), s.attributeRank(v))
	}
	ports := s.Ports(storage)
	slices.SortStableFunc(ports, func(a, b *variable) int { return cmp.Compare(rank(a), rank(b)) })
	for _, v := range ports {
		links = append(links, link{{s, v}})
	}
	return links
}

func (s *shader) attributeRank(v *variable) int {
	if s.Stage != front.Vertex {
		return -1
	}
	return slices.Index(fixedAttributes[:], v.Name)
}

// connect adds the inputs of the next stage to the links of the outputs that feed them. Vulkan
// allows no input that nothing feeds, so one that OpenGL lets pass becomes a global.
func (s *shader) connect(links []link, next *shader) []link {
	outputs, linkOf := s.Outputs(), make([]int, len(s.Variables))
	for i, l := range links {
		linkOf[l[0].v.Index] = i
	}
	for _, input := range next.Ports(types.Input) {
		output := outputs.Feeding(next.Shader, input)
		if row := slices.Index(next.varyings[0][:], input); row >= 0 {
			output = s.varyings[1][row]
		}
		switch {
		case output != nil:
			links[linkOf[output.Index]] = append(links[linkOf[output.Index]], use{next, input})
			inheritInterpolation(input, output)
		case input.Uses&program.Named != 0:
			makePrivate(input)
		default:
			next.Globals = slices.DeleteFunc(next.Globals, func(v *variable) bool { return v == input })
		}
	}
	return links
}

// inheritInterpolation lets an input that says nothing be interpolated as its output says.
func inheritInterpolation(input, output *variable) {
	if !input.Flags.Has(types.Interpolation | types.Patch) {
		input.Flags |= output.Flags & (types.Flat | types.NoPerspective)
	}
}

// locate keeps the locations that links have, and gives the others the lowest that are free after the last one given.
func locate(links []link) {
	var taken []span
	for _, l := range links {
		l.matchLengths()
		taken = append(taken, l[0].spans()...)
	}
	for _, l := range links {
		taken = l.settle(taken)
	}
	slices.SortFunc(taken, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	next := uint32(0)
	for _, l := range links {
		if !l[0].NeedsLocation(l[0].v) {
			continue
		}
		count := l[0].Types.Locations(l[0].PortType(l[0].v))
		for ; len(taken) > 0 && taken[0].first < next+count; taken = taken[1:] {
			next = max(next, taken[0].end)
		}
		for _, u := range l {
			u.v.Layout = u.v.Layout.With(types.Location, next)
		}
		next += count
	}
}

type span struct{ first, end uint32 }

// spans returns the locations that a port asks for.
func (u use) spans() (spans []span) {
	note := func(q *types.Qualifiers, typ types.Type) {
		if location, found := q.Layout.Get(types.Location); found {
			spans = append(spans, span{location, location + u.Types.Locations(typ)})
		}
	}
	note(&u.v.Qualifiers, u.PortType(u.v))
	if block := u.Block(u.v); block != nil {
		for i := range block.Members {
			note(&block.Members[i].Qualifiers, block.Members[i].Type)
		}
	}
	return spans
}

// settle gives both ends of a link the locations that its output asks for or else, if they
// are free, those that its input does. It returns what is taken then.
func (l link) settle(taken []span) []span {
	leader, input := l[0], l[len(l)-1]
	isTaken := func(wanted span) bool {
		return slices.ContainsFunc(taken, func(s span) bool { return s.first < wanted.end && wanted.first < s.end })
	}
	if wanted := input.spans(); leader.NeedsLocation(leader.v) && !slices.ContainsFunc(wanted, isTaken) {
		leader, taken = input, append(taken, wanted...)
	}
	for _, u := range l {
		if u != leader {
			u.copyLocations(leader)
		}
	}
	return taken
}

// copyLocations gives a port, and its members, the locations of another or none.
func (u use) copyLocations(from use) {
	like := func(own, other types.Layout) types.Layout {
		own = without(own, types.Location, types.Component)
		for _, id := range [...]types.LayoutID{types.Location, types.Component} {
			if value, found := other.Get(id); found {
				own = own.With(id, value)
			}
		}
		return own
	}
	u.v.Layout = like(u.v.Layout, from.v.Layout)
	if ours, theirs := u.Block(u.v), from.Block(from.v); ours != nil && theirs != nil {
		for i := range ours.Members {
			ours.Members[i].Layout = like(ours.Members[i].Layout, theirs.Members[i].Layout)
		}
	}
}

// matchLengths lengthens the arrays that each stage has sized for itself, such as gl_TexCoord.
func (l link) matchLengths() {
	longest := uint32(0)
	for _, u := range l {
		longest = max(longest, u.Types.Length(u.PortType(u.v)).Value)
	}
	for _, u := range l {
		typ := u.PortType(u.v)
		if !typ.IsArray() || u.Types.Length(typ).Value == longest {
			continue
		}
		if typ == u.v.Type {
			u.lengthen(u.v, u.withLength(typ, longest))
		} else {
			u.lengthen(u.v, u.Types.ArrayOf(u.withLength(typ, longest), u.Types.Length(u.v.Type)))
		}
	}
}

// flattenIntegers makes flat the inputs of a fragment shader that cannot be interpolated.
func (s *shader) flattenIntegers() {
	if s.Stage != front.Fragment {
		return
	}
	flatten := func(q *types.Qualifiers, typ types.Type) {
		interpolated := types.Holding(eval.Float16, eval.Float32) | types.HoldsMatrix | types.HoldsArray | types.HoldsStruct | types.HoldsSpecSized
		if s.Types.Holds(typ, ^interpolated) && !q.Flags.Has(types.ExplicitInterpolation|types.PerVertex) {
			q.Flags = q.Flags&^types.Interpolation | types.Flat
		}
	}
	for _, v := range s.Ports(types.Input) {
		block := s.Block(v)
		if block == nil {
			flatten(&v.Qualifiers, v.Type)
			continue
		}
		for i := range block.Members {
			flatten(&block.Members[i].Qualifiers, block.Members[i].Type)
		}
	}
}
