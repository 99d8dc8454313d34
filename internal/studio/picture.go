package studio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats that a texture may have
	_ "image/jpeg"
	_ "image/png"
	"slices"
	"strconv"
	"time"

	"github.com/goshade/goshade/internal/inspect/validate"
	"github.com/goshade/goshade/internal/pass/opt"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

// The limits on what a page may ask for.
const (
	maxSide   = 4096
	drawTime  = 10 * time.Second
	traceTime = 2 * time.Second
)

// variant picks what to draw.
type variant struct {
	Specs map[string]string `json:"specs"` // by id
	Probe *probe            `json:"probe"`
}

// frame is a variant and all its inputs.
type frame struct {
	variant
	Width   int               `json:"width"`
	Height  int               `json:"height"`
	Buffers map[string][]byte `json:"buffers"`
}

func (s *Studio) specialize(ctx context.Context, v variant) (*shader, *ir.Module, error) {
	shader, m, err := s.module(v.Probe != nil && v.Probe.Node != 0)
	if err == nil && v.Probe != nil {
		m, err = v.Probe.apply(m)
	}
	if err != nil {
		return nil, nil, err
	}
	options := opt.Options{Freeze: true}
	for _, c := range analysis.New(m).SpecConstants() {
		if id := strconv.Itoa(int(c.SpecID)); v.Specs[id] != "" {
			options.Specs = append(options.Specs, opt.Spec{Name: id, Value: v.Specs[id]})
		}
	}
	if err := new(opt.Optimizer).Run(ctx, m, options); err != nil {
		return nil, nil, err
	}
	return shader, m, validate.Module(m, validate.Permissive(target.Any))
}

func (s *Studio) job(ctx context.Context, f *frame) (run.Job, error) {
	if min(f.Width, f.Height) < 1 || max(f.Width, f.Height) > maxSide {
		return run.Job{}, fmt.Errorf("each side of a picture must be from 1 to %d", maxSide)
	}
	shader, m, err := s.specialize(ctx, f.variant)
	if err != nil {
		return run.Job{}, err
	}
	job := run.Job{Module: (*spirv.Module)(m.Handle()), Width: f.Width, Height: f.Height, Bind: map[string]any{}}
	info := analysis.New(m)
	for _, v := range variablesOf(info) {
		switch {
		case v.IsResource && v.Arrayed:
			job.Bind[keyOf(&v)] = slices.Repeat([]any{s.resource(shader, &v, f)}, int(min(max(v.Count.Value, 1), maxControls)))
		case v.IsResource:
			job.Bind[keyOf(&v)] = s.resource(shader, &v, f)
		case v.Class == grammar.StorageClassInput && v.Location.Set && !isInterpolated(info, &v):
			job.Bind[fmt.Sprint("in.", v.Location.Value)] = make([]byte, v.Type.Size)
		}
	}
	return job, nil
}

// isInterpolated reports whether an input is one that package run fills with the pixel's coordinates.
func isInterpolated(info *analysis.Info, v *analysis.Variable) bool {
	return v.Type.Kind <= analysis.Vector && v.Type.Component().IsFloat() && !info.Index.Has(v.ID, grammar.DecorationFlat)
}

func (s *Studio) resource(shader *shader, v *analysis.Variable, f *frame) any {
	switch {
	case v.Descriptor.IsBuffer():
		size := min(v.Type.Size, maxBuffer)
		if v.Descriptor.IsStorage() {
			size += openLength
		}
		return append(f.Buffers[keyOf(v)], make([]byte, size)...)[:size]
	case v.Descriptor == analysis.DescriptorSampler:
		return run.Sampler{}
	case !takesPicture(v):
		return run.Image{}
	case v.Type.Image.Dim == grammar.DimCube:
		picture := s.picture(keyOf(v))
		side := min(picture.Rect.Dx(), picture.Rect.Dy())
		return run.Image{Texels: slices.Repeat([]image.Image{picture.SubImage(image.Rect(0, 0, side, side))}, 6)}
	}
	return run.Image{Texels: s.picture(keyOf(v)), FlipY: shader.shadertoy}
}

// pixels are four bytes each, from the top left corner.
type pixels struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Data   []byte `json:"data"`
	FlipY  bool   `json:"flipY"` // the shader counts its rows from the bottom
}

func (s *Studio) draw(ctx context.Context, f frame) (*pixels, error) {
	job, err := s.job(ctx, &f)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, drawTime, fmt.Errorf("the interpreter took more than %v; try a smaller size", drawTime))
	defer cancel()
	job.Unchecked = true
	result, err := run.CPU().Run(ctx, job)
	if err != nil {
		return nil, err
	}
	picture, err := result.Picture("out.0")
	if err != nil {
		return nil, err
	}
	return &pixels{Width: f.Width, Height: f.Height, Data: picture.Pix}, nil
}

// picture returns what was dropped on a texture, or else a chequerboard.
func (s *Studio) picture(key string) *image.NRGBA {
	s.mu.Lock()
	defer s.mu.Unlock()
	if dropped := s.textures[key]; dropped != nil {
		return dropped
	}
	const side, square = 64, 8
	board := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		light := uint8((x/square + y/square) % 2 * 100)
		board.SetNRGBA(x, y, color.NRGBA{light + uint8(2*x), light + uint8(2*y), light + 100, 255})
	}
	return board
}

// texture returns a texture's picture, after replacing it if a file comes with the request.
func (s *Studio) texture(_ context.Context, r struct {
	Key  string
	File []byte
}) (*pixels, error) {
	shader, _, err := s.module(false)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(shader.Textures, func(t texture) bool { return t.Key == r.Key }) {
		return nil, errors.New("the shader has no such texture")
	}
	if r.File != nil {
		dropped, err := decodePicture(r.File)
		if err != nil {
			return nil, err
		}
		s.update(func() { s.textures[r.Key] = dropped })
	}
	picture := s.picture(r.Key)
	return &pixels{picture.Rect.Dx(), picture.Rect.Dy(), picture.Pix, shader.shadertoy}, nil
}

func decodePicture(file []byte) (*image.NRGBA, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxSide {
		return nil, fmt.Errorf("a texture must be a PNG, JPEG or GIF file of at most %d pixels a side", maxSide)
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rect(0, 0, size.Width, size.Height))
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return picture, nil
}
