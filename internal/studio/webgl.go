package studio

import (
	"context"
	"fmt"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
	"github.com/goshade/goshade/translate"
	"github.com/goshade/goshade/translate/host"
)

const webGL2 = "essl300"

// program is a variant as WebGL 2 runs it.
type program struct {
	Vertex    string          `json:"vertex"`
	Fragment  string          `json:"fragment"`
	Resources []host.Resource `json:"resources"`
	// Obstacle says why there is no text, and the interpreter must draw.
	Obstacle string `json:"obstacle,omitempty"`
}

func (s *Studio) program(ctx context.Context, v variant) (*program, error) {
	_, m, err := s.specialize(ctx, v)
	if err != nil {
		return nil, err
	}
	cover, obstacle := coverFor(m)
	if obstacle != "" {
		return &program{Obstacle: obstacle}, nil
	}
	fragment, err := translate.To(ctx, webGL2, (*spirv.Module)(m.Handle()), nil)
	if err != nil {
		return &program{Obstacle: err.Error()}, nil //nolint:nilerr // the interpreter draws it
	}
	compiled, err := goshade.Compile(ctx, "cover.vert", []byte(cover), nil)
	if err != nil {
		return nil, err
	}
	vertex, err := translate.To(ctx, webGL2, compiled.Module, nil)
	if err != nil {
		return nil, err
	}
	return &program{Vertex: vertex.Text, Fragment: fragment.Text, Resources: fragment.Map.Resources}, nil
}

// coverFor returns a vertex shader whose triangle covers the picture, and gives each input what the interpreter does.
func coverFor(m *ir.Module) (source, obstacle string) {
	info, declarations, body := analysis.New(m), "", ""
	for _, v := range variablesOf(info) {
		switch isPlainTexture := takesPicture(&v) && v.Type.Image.Dim == grammar.Dim2D && !v.Type.Image.Arrayed; {
		case v.IsResource && (v.Arrayed || !isPlainTexture && v.Type.Kind != analysis.Sampler && !v.Descriptor.IsBuffer()):
			return "", "the page has no picture for " + v.Name
		case v.Class == grammar.StorageClassOutput && !v.IsBuiltIn() && (!v.Type.Component().IsFloat() || v.Type.Parts() < 3):
			return "", "the output " + v.Name + " is no colour"
		case v.Class != grammar.StorageClassInput || v.IsBuiltIn():
		case !isInterpolated(info, &v) || v.Component.Set:
			return "", "the input " + v.Name + " is not interpolated"
		default:
			count := max(v.Type.Parts(), 1)
			declarations += fmt.Sprintf("layout(location = %d) out %s at%[1]d;\n", v.Location.Value, [...]string{"float", "vec2", "vec3", "vec4"}[count-1])
			body += fmt.Sprintf("at%d = uv.%s;\n", v.Location.Value, "xyzw"[:count])
		}
	}
	return "#version 450\n" + declarations + `void main() {
		vec4 uv = vec4(2 * (gl_VertexIndex & 1), gl_VertexIndex & 2, 0, 1);
		gl_Position = vec4(2.0 * uv.xy - 1.0, 0, 1);
		` + body + "}", ""
}
