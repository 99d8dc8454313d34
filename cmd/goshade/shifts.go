package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl"
)

// baseFlag sets where the bindings of one kind of resource start, in one stage or in all.
func (s *sourceSettings) baseFlag(name, help string, kind glsl.ResourceKind) flag {
	return flag{name, optionalPrefix + "N", help, func(value string) error { return s.setBases(kind, value) }}
}

// shiftFlags are glslang's forms of baseFlag, which can also give a base for each set.
func (s *sourceSettings) shiftFlags() (flags []flag) {
	const value = optionalPrefix + "N" + moreNumbers
	for _, row := range [...]struct {
		kind               glsl.ResourceKind
		long, short, whose string
	}{
		{glsl.ResourceSampler, "sampler", "--ssb", "samplers"},
		{glsl.ResourceTexture, "texture", "--stb", "separate textures"},
		{glsl.ResourceCombinedSampler, "combined-sampler", "--scsb", "combined samplers"},
		{glsl.ResourceImage, "image", "--sib", "images"},
		{glsl.ResourceUniformBuffer, "ubo", "--sub", "uniform buffers"},
		{glsl.ResourceUniformBuffer, "cbuffer", "--scb", "uniform buffers"},
		{glsl.ResourceStorageBuffer, "ssbo", "--sbb", "storage buffers"},
		{glsl.ResourceAccelerationStructure, "as", "--sab", "acceleration structures"},
	} {
		name, set := "--shift-"+row.long+"-binding", func(value string) error { return s.setBases(row.kind, value) }
		flags = append(flags, synonyms(flag{name, value, "add N to the bindings of " + row.whose, set}, name+"s", row.short)...)
	}
	return append(flags, synonyms(ignoredFlag("--shift-uav-binding", value), "--shift-uav-bindings", "--suavb")...) // only HLSL has those
}

// setBases reads an optional stage, and then one base or pairs of a base and a set.
func (s *sourceSettings) setBases(kind glsl.ResourceKind, value string) (err error) {
	words, first, last := strings.Split(value, " "), front.Vertex, front.NumStages-1
	if len(words) > 1 && !isNumber(words[0]) {
		if first, err = parseStage(words[0]); err != nil {
			return err
		}
		last, words = first, words[1:]
	}
	numbers := make([]uint32, len(words))
	for i, word := range words {
		if numbers[i], err = parseBinding(word); err != nil {
			return err
		}
	}
	if len(numbers) > 1 && len(numbers)%2 != 0 {
		return errors.New("expected one number, or pairs of a number and a set")
	}
	o := &s.options.GLSL
	for stage := first; stage <= last; stage++ {
		if len(numbers) == 1 {
			o.BindingBases[stage][kind] = numbers[0]
			continue
		}
		for pair := range slices.Chunk(numbers, 2) {
			o.SetBindingBase(stage, kind, pair[1], pair[0])
		}
	}
	return nil
}

func parseBinding(text string) (uint32, error) {
	number, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%q is not a binding number", text)
	}
	return uint32(number), nil
}

func (s *sourceSettings) setUniformBase(text string) error {
	base, err := strconv.ParseUint(text, 10, 31)
	if s.options.GLSL.FirstUniformLocation = uint32(base); err != nil {
		return fmt.Errorf("%q is not a location", text)
	}
	return nil
}

func (s *sourceSettings) setUniformLocation(text string) error {
	name, number, _ := strings.Cut(text, ":")
	location, err := strconv.ParseUint(number, 10, 31)
	if err != nil {
		return fmt.Errorf("%q is not of the form NAME:LOCATION", text)
	}
	o := &s.options.GLSL
	if o.UniformLocations == nil {
		o.UniformLocations = map[string]uint32{}
	}
	o.UniformLocations[name] = uint32(location)
	return nil
}
