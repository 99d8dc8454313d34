package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strconv"
	"strings"

	jobs "github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

type jsonText = json.RawMessage

const defaultWidth, defaultHeight = 800, 450

// completeJob turns the flags into the job's values, which depends on what the shader declares.
func (a *runAction) completeJob(c *console, path string) error {
	j := &a.job
	if err := j.Module.Validate(&spirv.ValidateOptions{SkipBlockLayout: true}); err != nil {
		return inFile(path, err)
	}
	j.Spec, j.Bind = map[string]any{}, map[string]any{}
	for _, spec := range a.specs {
		j.Spec[spec.name] = jsonText(spec.value)
	}
	module := (*ir.Handle)(j.Module).Module()
	spec, err := marshal.Specialize(module, j.Spec)
	if err != nil {
		return inFile(path, err)
	}
	shader, err := jobs.Load(module, j.Entry, spec)
	if err != nil {
		return inFile(path, err)
	}
	for _, save := range a.saves { // before a long run, not after it
		name, _, _ := strings.Cut(save.name, "[")
		if _, err := marshal.Find(shader, name); err != nil {
			return inFile(path, err)
		}
	}
	wantsPicture := hasSuffix(a.output, ".png") || slices.ContainsFunc(a.saves, func(p pair) bool { return hasSuffix(p.value, ".png") })
	if shader.Stage == grammar.ExecutionModelFragment && j.Width == 0 && wantsPicture {
		j.Width, j.Height = defaultWidth, defaultHeight
	}
	for _, named := range slices.Concat(a.binds, a.images) {
		if j.Bind[named.name] != nil {
			continue
		}
		target, err := marshal.Find(shader, named.name)
		if err != nil {
			return inFile(path, err)
		}
		if j.Bind[named.name], err = a.valueFor(c, target); err != nil {
			return inFile(path, marshal.Within(named.name, err))
		}
	}
	if a.source.options.GLSL.Shadertoy {
		addShadertoyInputs(j, shader)
	}
	return nil
}

// valueFor combines all that the flags give for a name.
func (a *runAction) valueFor(c *console, target jobs.Target) (any, error) {
	name := target.Name
	var values []any
	for _, bind := range a.binds {
		if bind.name == name {
			value, err := c.readValue(bind.value)
			if err != nil {
				return nil, err
			}
			values = append(values, value)
		}
	}
	var settings run.Image
	set := slices.IndexFunc(a.images, func(p pair) bool { return p.name == name })
	if set >= 0 {
		if err := marshal.Parse([]byte(a.images[set].value), &settings); err != nil {
			return nil, err
		}
	}
	isImage := target.Type.IsOpaque() && target.Binding != nil && target.Binding.Kind != analysis.DescriptorSampler
	if set >= 0 && !isImage {
		return nil, errors.New("--image is only for images")
	}
	if _, isList := first(values).(jsonText); target.Arrayed && (!isList || len(values) > 1) {
		for i := 0; i < len(values) && isImage; i++ {
			values[i] = imageFrom(settings, values[i:i+1])
		}
		return values, nil
	}
	switch _, isPicture := first(values).(image.Image); {
	case len(values) > 1 && (!isImage || slices.ContainsFunc(values, func(v any) bool { _, ok := v.(image.Image); return !ok })):
		return nil, errors.New("it is bound more than once")
	case isImage && (set >= 0 || isPicture):
		return imageFrom(settings, values), nil
	case isPicture:
		return nil, errors.New("it is not an image, so a PNG cannot be bound to it")
	}
	return values[0], nil
}

func first(values []any) any {
	if len(values) == 0 {
		return nil
	}
	return values[0]
}

// imageFrom fills an image with pictures, or with one value of another kind.
func imageFrom(m run.Image, values []any) run.Image {
	var pictures []image.Image
	for _, value := range values {
		switch value := value.(type) {
		case image.Image:
			pictures = append(pictures, value)
			m.Texels = pictures
		case run.Image:
			m.Width, m.Height, m.Layers = value.Width, value.Height, max(m.Layers, value.Layers)
		default:
			m.Texels = value
		}
	}
	return m
}

// readValue reads JSON, @FILE, zero:BYTES or zero:WxH.
func (c *console) readValue(text string) (any, error) {
	if size, ok := strings.CutPrefix(text, "zero:"); ok && strings.Contains(size, "x") {
		var m run.Image
		err := parseCounts(size, "zero:WxH[xLAYERS]", 2, &m.Width, &m.Height, &m.Layers)
		return m, err
	} else if ok {
		n, err := strconv.ParseUint(size, 10, 31)
		if err != nil {
			return nil, fmt.Errorf("expected zero:BYTES, with fewer than 2 GiB, but got %q", text)
		}
		return make([]byte, n), nil
	}
	path, isFile := strings.CutPrefix(text, "@")
	if !isFile {
		return jsonText(text), nil
	}
	data, err := c.read(path)
	switch {
	case err != nil:
		return nil, err
	case hasSuffix(path, ".json"):
		return jsonText(data), nil
	case hasSuffix(path, ".png"):
		picture, err := decodePNG(data)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s as a PNG: %w", path, err)
		}
		return picture, nil
	}
	return data, nil
}

func decodePNG(data []byte) (image.Image, error) {
	const mostPixels = 1 << 28
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && int64(size.Width)*int64(size.Height) > mostPixels {
		return nil, fmt.Errorf("it is too large, at %dx%d", size.Width, size.Height)
	}
	return png.Decode(bytes.NewReader(data))
}

// addShadertoyInputs gives the inputs that are not bound the values of a first frame.
// Pictures are turned over, because Shadertoy counts rows from the bottom.
func addShadertoyInputs(j *run.Job, shader *jobs.Shader) {
	defaults := map[string]any{
		"iResolution": []int{max(j.Width, 1), max(j.Height, 1), 1}, "iTimeDelta": 1.0 / 60, "iFrameRate": 60, "iSampleRate": 44100,
	}
	var sizes [4][3]int
	for i := range sizes {
		name := "iChannel" + strconv.Itoa(i)
		defaults[name] = run.Image{Texels: []int{0, 0, 0, 1}}
		m, _ := j.Bind[name].(run.Image)
		sizes[i] = [3]int{max(m.Width, 1), max(m.Height, 1), 1}
		if pictures, ok := m.Texels.([]image.Image); ok {
			sizes[i] = [3]int{pictures[0].Bounds().Dx(), pictures[0].Bounds().Dy(), 1}
			pictures[0] = upsideDown{pictures[0]}
		}
	}
	defaults["iChannelResolution"] = sizes
	for name, value := range defaults {
		if found := shader.Find(name); len(found) == 1 && !isBound(j, shader, found[0]) {
			j.Bind[name] = value
		}
	}
}

func isBound(j *run.Job, shader *jobs.Shader, target jobs.Target) bool {
	for name := range j.Bind {
		for _, t := range shader.Find(name) {
			if t.Variable == target.Variable && (t.Member == target.Member || t.Member == ir.NoMember) {
				return true
			}
		}
	}
	return false
}

type upsideDown struct{ image.Image }

func (u upsideDown) At(x, y int) color.Color { return u.Image.At(x, u.Bounds().Max.Y-1-y) }
