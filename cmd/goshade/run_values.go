package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	jobs "github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/exec/marshal"
	"github.com/goshade/goshade/internal/shadertoy"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

const defaultWidth, defaultHeight = 800, 450

// completeJob turns the flags into the job's values, which depends on what the shader declares.
func (a *runAction) completeJob(c *console, outputs []output) error {
	j := &a.job
	shader, err := a.loadShader()
	if err != nil {
		return err
	}
	for _, save := range a.saves { // before a long run, not after it
		name, _, _ := strings.Cut(save.name, "[")
		if _, err := marshal.Find(shader, name); err != nil {
			return err
		}
	}
	if shader.Stage == grammar.ExecutionModelFragment && j.Width == 0 && (a.trace != nil || slices.ContainsFunc(outputs, output.isPicture)) {
		j.Width, j.Height = defaultWidth, defaultHeight
	}
	bindings, err := a.gatherBindings(c, shader)
	if err != nil {
		return err
	}
	j.Bind = map[string]any{}
	var bound []jobs.Target
	for _, b := range bindings {
		bound = append(bound, b.Target)
		b.flipY = a.source.options.GLSL.Shadertoy && shadertoy.IsFlatChannel(b.Target)
		if j.Bind[b.Name], err = b.value(); err != nil {
			return marshal.Within(b.Name, err)
		}
	}
	if a.source.options.GLSL.Shadertoy {
		shadertoy.AddInputs(j, shader, bound)
	}
	return nil
}

func (a *runAction) loadShader() (*jobs.Shader, error) {
	j := &a.job
	if err := j.Module.Validate(&spirv.ValidateOptions{SkipBlockLayout: true}); err != nil {
		return nil, err
	}
	j.Spec = map[string]any{}
	for _, spec := range a.specs {
		if j.Spec[spec.name] != nil {
			return nil, fmt.Errorf("the specialization constant %s is set twice", spec.name)
		}
		j.Spec[spec.name] = jsonText(spec.value)
	}
	module := (*ir.Handle)(j.Module).Module()
	spec, err := marshal.Specialize(module, j.Spec)
	if err != nil {
		return nil, err
	}
	return jobs.Load(module, j.Entry, spec)
}

// flagBinding is all that the flags give for one variable or member, under whatever names.
type flagBinding struct {
	jobs.Target
	values   []any    // from --bind
	settings []string // from --image
	flipY    bool     // unless those say otherwise
}

// place identifies a target, whatever it was called.
type place struct {
	variable *jobs.Variable
	member   int
}

func (a *runAction) gatherBindings(c *console, shader *jobs.Shader) (list []*flagBinding, err error) {
	found := map[place]*flagBinding{}
	for i, named := range slices.Concat(a.binds, a.images) {
		target, err := marshal.Find(shader, named.name)
		if err != nil {
			return nil, err
		}
		b := found[place{target.Variable, target.Member}]
		if b == nil {
			b = &flagBinding{Target: target}
			found[place{target.Variable, target.Member}], list = b, append(list, b)
		}
		if i >= len(a.binds) {
			b.settings = append(b.settings, named.value)
			continue
		}
		value, err := c.readValue(named.value)
		if err != nil {
			return nil, marshal.Within(named.name, err)
		}
		b.values = append(b.values, value)
	}
	return list, nil
}

func isPicture(value any) bool {
	_, ok := value.(image.Image)
	return ok
}

func (b *flagBinding) value() (any, error) {
	switch isImage := b.Type.IsOpaque() && b.Type.Kind != analysis.Sampler; {
	case isImage && b.Arrayed:
		return b.images()
	case isImage:
		return b.image(b.values)
	case len(b.settings) > 0:
		return nil, errors.New("--image is only for images")
	case slices.ContainsFunc(b.values, isPicture):
		return nil, errors.New("it is not an image, so a picture cannot be bound to it")
	}
	if _, isList := b.values[0].(jsonText); b.Arrayed && (!isList || len(b.values) > 1) {
		return b.values, nil
	} else if len(b.values) > 1 {
		return nil, errors.New("it is bound more than once")
	}
	return b.values[0], nil
}

// images makes an array of images, from a value for each or from one JSON list.
func (b *flagBinding) images() (list []run.Image, err error) {
	elements := b.values
	if len(elements) == 0 {
		elements = make([]any, min(max(b.Len(), 1), 1<<20))
	} else if text, ok := elements[0].(jsonText); ok && len(elements) == 1 && !isObject(text) {
		var texts []jsonText
		if err := marshal.Parse(text, &texts); err != nil {
			return nil, err
		}
		elements = nil
		for _, text := range texts {
			elements = append(elements, text)
		}
	}
	list = make([]run.Image, len(elements))
	for i := 0; i < len(list) && err == nil; i++ {
		list[i], err = b.image(elements[i : i+1])
	}
	return list, err
}

func isObject(text jsonText) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

// image makes one from pictures, or from one value of another kind. Each --image then changes the members that it names.
func (b *flagBinding) image(values []any) (run.Image, error) {
	m := run.Image{FlipY: b.flipY}
	var pictures []image.Image
	for _, value := range values {
		if len(values) > 1 && !isPicture(value) {
			return m, errors.New("it is bound more than once, which only pictures can be, as its layers")
		}
		switch value := value.(type) {
		case image.Image:
			pictures = append(pictures, value)
			m.Texels = pictures
		case run.Image:
			m.Width, m.Height, m.Layers = value.Width, value.Height, value.Layers
		case jsonText:
			if !isObject(value) {
				m.Texels = value
			} else if err := marshal.Parse(value, &m); err != nil {
				return m, err
			}
		default:
			m.Texels = value
		}
	}
	bound := m.Texels
	m.Texels = nil
	for _, setting := range b.settings {
		if err := marshal.Parse([]byte(setting), &m); err != nil {
			return m, err
		}
	}
	if bound != nil && m.Texels != nil {
		return m, errors.New("both --bind and --image give its texels")
	} else if bound != nil {
		m.Texels = bound
	}
	return m, nil
}
