package studio

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// shader is a module that compiled, and what a page can set in it.
type shader struct {
	module    *ir.Module
	shadertoy bool

	Buffers  map[string]int `json:"buffers"` // the size of each, by key
	Controls []control      `json:"controls"`
	Textures []texture      `json:"textures"`
}

// control is a number or a vector in a buffer, or a specialization constant.
type control struct {
	Name    string    `json:"name"`
	Kind    string    `json:"kind"`           // float, int, uint, bool or color
	Role    string    `json:"role,omitempty"` // what the page supplies in place of a setting: time, resolution, mouse...
	Initial []float64 `json:"initial"`

	Buffer  string  `json:"buffer,omitempty"`
	Offsets []int   `json:"offsets,omitempty"` // of each component
	SpecID  *uint32 `json:"specId,omitempty"`
}

type texture struct {
	Name string `json:"name"`
	Key  string `json:"key"`
}

const (
	maxControls = 256
	maxBuffer   = 1 << 20
	openLength  = 4096 // the bytes given to a runtime array
)

// keyOf names a resource as package run does.
func keyOf(v *analysis.Variable) string {
	if v.Descriptor == analysis.DescriptorPushConstants {
		return "push"
	}
	return fmt.Sprintf("%d.%d", v.Set.Value, v.Binding.Value)
}

func variablesOf(info *analysis.Info) (variables []analysis.Variable) {
	for _, id := range info.Module.Sections[ir.Globals] {
		if analysis.IsGlobalVariable(info.Module, id) {
			variables = append(variables, info.Variable(id))
		}
	}
	return variables
}

// takesPicture reports whether a variable is a texture of colours.
func takesPicture(v *analysis.Variable) bool {
	image := v.Type.Image
	return v.IsResource && v.Type.IsOpaque() && image.Component.IsFloat() && !image.Storage && !image.Depth && !image.Multisampled &&
		(image.Dim == grammar.Dim2D || image.Dim == grammar.DimCube)
}

func describe(m *ir.Module, shadertoy bool) *shader {
	s, info := &shader{module: m, shadertoy: shadertoy, Buffers: map[string]int{}, Controls: []control{}, Textures: []texture{}}, analysis.New(m)
	for _, c := range info.SpecConstants() {
		if value := numberOf(c.Type.Scalar, c.Bits); !math.IsInf(value, 0) && !math.IsNaN(value) {
			s.Controls = append(s.Controls, control{
				Name: cmp.Or(c.Name, fmt.Sprint("constant ", c.SpecID)), Kind: kindOf(c.Type.Scalar), Initial: []float64{value}, SpecID: &c.SpecID,
			})
		}
	}
	flags := findFlags(info)
	for _, v := range variablesOf(info) {
		switch {
		case takesPicture(&v):
			s.Textures = append(s.Textures, texture{cmp.Or(v.Name, keyOf(&v)), keyOf(&v)})
		case v.IsResource && v.Descriptor.IsBuffer():
			s.Buffers[keyOf(&v)] = min(v.Type.Size+15, maxBuffer) &^ 15
			walker := controlWalker{s, keyOf(&v), flags[v.ID], reflection.InitialValues(m, v.Type)}
			walker.walk(v.Type, "", 0)
		}
	}
	return s
}

func kindOf(s eval.Scalar) string {
	switch {
	case s == eval.Bool:
		return "bool"
	case s.IsFloat():
		return "float"
	case s.IsSigned():
		return "int"
	}
	return "uint"
}

func numberOf(s eval.Scalar, bits uint64) float64 {
	switch {
	case s.IsFloat():
		return s.ToFloat(bits)
	case s.IsSigned():
		return float64(s.Signed(bits))
	}
	return float64(bits)
}

// findFlags returns, by buffer, the offsets of the integers that are only ever compared with zero, as a bool in a block is.
func findFlags(info *analysis.Info) map[ir.ID]map[int]bool {
	m, flags := info.Module, map[ir.ID]map[int]bool{}
	for id := range m.All() {
		for _, load := range m.Refs(id) {
			if m.Op(load) != grammar.OpLoad || !m.IsInt(m.Type(load)) || ir.SectionOf(m.Op(id)) != ir.Globals {
				continue
			}
			root, indexes := offsets.Path(m, m.Arg(load, 0))
			if !analysis.IsGlobalVariable(m, root) || !info.Variable(root).IsResource || info.Variable(root).Arrayed {
				continue
			}
			if flags[root] == nil {
				flags[root] = map[int]bool{}
			}
			offset := int(offsets.Follow(m, info.Variable(root).Type, indexes).Constant)
			soFar, seen := flags[root][offset]
			other, isConstant := m.ConstBits(m.Arg(id, 1))
			flags[root][offset] = (soFar || !seen) && m.Op(id) == grammar.OpINotEqual && isConstant && other == 0
		}
	}
	return flags
}

type controlWalker struct {
	*shader
	buffer  string
	flags   map[int]bool
	initial map[string]string // JSON, by member
}

func (w *controlWalker) walk(t *analysis.Type, name string, offset int) {
	switch {
	case len(w.Controls) >= maxControls || offset+t.Size > maxBuffer && t.Kind <= analysis.Matrix:
	case t.Kind == analysis.Struct:
		for i, member := range t.Members {
			w.walk(member.Type, strings.TrimPrefix(name+"."+cmp.Or(member.Name, fmt.Sprint(i)), "."), offset+member.Offset)
		}
	case t.Kind == analysis.Array:
		for i := range min(t.Len, maxControls) {
			w.walk(t.Elem, fmt.Sprintf("%s[%d]", name, i), offset+i*t.Stride)
		}
	case t.Component().Bits() == 32:
		w.Controls = append(w.Controls, w.control(t, name, offset))
	}
}

var (
	namesColor = regexp.MustCompile(`(?i)colou?r|tint|albedo|diffuse|specular|ambient|emissi|background`)
	namesRole  = regexp.MustCompile(`(?i)^(?:.*\.)?(?:i|u|u_)?(time|seconds|resolution|mouse|frame|timeDelta|frameRate|date|sampleRate|channelTime|channelResolution)(?:\[\d\])?$`)
)

func (w *controlWalker) control(t *analysis.Type, name string, offset int) control {
	c := control{Name: name, Kind: kindOf(t.Component()), Buffer: w.buffer}
	if role := namesRole.FindStringSubmatch(name); role != nil && t.Kind != analysis.Matrix {
		c.Role = strings.Replace(strings.ToLower(role[1]), "seconds", "time", 1)
	}
	if c.Kind == "float" && t.Kind == analysis.Vector && t.Len >= 3 && namesColor.MatchString(name) {
		c.Kind = "color"
	} else if t.Kind == analysis.Number && w.flags[offset] {
		c.Kind = "bool"
	}
	for at := range t.Leaves() {
		value := 1.0 // with zeros, most shaders draw nothing
		if i := len(c.Offsets); t.Kind == analysis.Matrix && i/t.Elem.Len != i%t.Elem.Len || c.Kind == "bool" {
			value = 0
		}
		c.Offsets, c.Initial = append(c.Offsets, offset+at), append(c.Initial, value)
	}
	var declared []float64
	flat := strings.NewReplacer("[", "", "]", "", "true", "1", "false", "0").Replace(w.initial[name])
	if json.Unmarshal([]byte("["+flat+"]"), &declared) == nil && len(declared) == len(c.Initial) {
		c.Initial = declared
	}
	return c
}
