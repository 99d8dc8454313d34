package main

import (
	"errors"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front/glsl"
)

// languageFlags are the rarer flags of glslc that bear on what a shader means. Only compile and check have them.
func (s *sourceSettings) languageFlags() []flag {
	o := &s.options
	return []flag{
		stringFlag("--entry", "NAME", "of the entry points in Go or WGSL, compile only this one", &o.Entry),
		boolFlag("--library", "export every function; no main is needed", &o.Library),
		boolFlag("-fauto-combined-image-sampler", "turn textures into combined samplers, and drop the samplers", &o.GLSL.CombineSamplers),
		boolFlag("-fpreserve-bindings", "keep resources that are not used", &o.GLSL.PreserveBindings),
		discardFlag(&o.GLSL),
		s.baseFlag("-fsampler-binding-base", "the first binding of samplers", glsl.ResourceSampler),
		s.baseFlag("-ftexture-binding-base", "the first binding of separate textures", glsl.ResourceTexture),
		s.baseFlag("-fimage-binding-base", "the first binding of images", glsl.ResourceImage),
		s.baseFlag("-fubo-binding-base", "the first binding of uniform buffers", glsl.ResourceUniformBuffer),
		s.baseFlag("-fcbuffer-binding-base", "", glsl.ResourceUniformBuffer),
		s.baseFlag("-fssbo-binding-base", "the first binding of storage buffers", glsl.ResourceStorageBuffer),
		{"-flimit=", "SETTINGS", "set limits, as in -flimit='MaxDrawBuffers 4'", s.addLimits},
		{"-flimit-file", "FILE", "set limits from a file", s.addLimitsFile},
		// glslc applies these to HLSL alone, so a build may pass them for all its shaders.
		ignoredFlag("-fentry-point=", "NAME"),
		ignoredFlag("-fuav-binding-base", optionalPrefix+"N"),
		ignoredFlag("-fhlsl-16bit-types", ""),
		refusedFlag("-fhlsl-offsets", driver.ErrHLSL),
		refusedFlag("-fhlsl-iomap", driver.ErrHLSL),
		refusedFlag("-fhlsl-functionality1", driver.ErrHLSL),
		refusedFlag("-fhlsl_functionality1", driver.ErrHLSL),
		refusedFlag("-fresource-set-binding", driver.ErrHLSL),
	}
}

func discardFlag(o *glsl.Options) flag {
	return boolFlag("--discard-is-terminate", "in SPIR-V 1.6, make discard end the invocation, not demote it", &o.DiscardTerminates)
}

var errNotImplemented = errors.New("this flag is not implemented")

// ignoredFlag is for a peer's flag that changes nothing in the peer's output either.
func ignoredFlag(name, value string) flag {
	return flag{name, value, "", func(string) error { return nil }}
}

func refusedFlag(name string, why error) flag {
	return flag{name, "", "", func(string) error { return why }}
}
