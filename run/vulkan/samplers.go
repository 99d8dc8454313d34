package vulkan

import (
	"slices"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/run/vulkan/internal/vk"
)

// sampling is a set of the ways in which a shader samples with a binding. A VkSampler has to suit them all.
type sampling uint8

const (
	ofFloats sampling = 1 << iota
	ofIntegers
	ofDepths // with a comparison
)

func samplingOf(shader *job.Shader, inst ir.ID) sampling {
	m := shader.Module
	switch op := m.Op(inst); {
	case op.Info().Class != grammar.ClassImage || op == grammar.OpImage || op == grammar.OpImageQueryLod || m.Op(m.Type(m.Arg(inst, 0))) != grammar.OpTypeSampledImage:
		return 0
	case analysis.ComparesDepth(op):
		return ofDepths
	case shader.TypeOf(m.Arg(inst, 0)).Image.Component.IsInt():
		return ofIntegers
	}
	return ofFloats
}

func (c checker) findSamplings() map[*job.Binding]sampling {
	found := map[*job.Binding]sampling{}
	if !slices.ContainsFunc(c.Bindings, func(b *job.Binding) bool { return b.Used && b.Kind <= analysis.DescriptorCombinedImage }) {
		return found
	}
	for _, way := range [...]sampling{ofFloats, ofIntegers, ofDepths} {
		used := analysis.ImageSources(c.Module, c.Reached, func(inst ir.ID) bool { return samplingOf(c.Shader, inst) == way })
		for _, v := range c.Variables {
			if used[v.ID] && v.Binding != nil {
				found[v.Binding] |= way
			}
		}
	}
	return found
}

func flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}

// filters reports whether a sampler blends texels. Integers are never filtered.
func filters(m *job.Image, ways sampling) (within, between bool) {
	hasLevels := m.Levels != 1 // or is a sampler alone
	return m.Sampler.Linear && ways != ofIntegers, m.Sampler.LinearMipmaps && hasLevels && ways != ofIntegers
}

func (b *batch) sampler(m *job.Image, ways sampling) vk.Handle {
	if m.Levels > 0 && m.Format.Component().IsInt() {
		ways = ofIntegers
	}
	within, between := filters(m, ways)
	switch {
	case ways&ofDepths != 0 && ways != ofDepths:
		refuse("a shader that samples through " + m.Name + " both with and without a depth comparison")
	case ways == ofFloats|ofIntegers && (within || between || slices.Contains(m.Sampler.Wrap[:], job.Border)):
		panic(failure{job.Unsupportedf("%s samples both floats and integers, so on a Vulkan device its filters must be nearest, and it can have no border", m.Name)})
	case ways == ofDepths:
		b.requireOfSubset(comparisonSamplers)
	}
	sampler := m.Sampler
	info := vk.SamplerCreateInfo{
		Type: vk.TypeSamplerCreateInfo, MagFilter: flag(within), MinFilter: flag(within), MipmapMode: flag(between), MaxLod: vk.LodClampNone,
		AddressModeU: uint32(sampler.Wrap[0]), AddressModeV: uint32(sampler.Wrap[1]), AddressModeW: uint32(sampler.Wrap[2]),
		CompareEnable: flag(ways == ofDepths), CompareOp: uint32(sampler.Compare),
	}
	if ways == ofIntegers {
		info.BorderColor = vk.BorderIntTransparentBlack
	}
	return cached(&b.descriptors.samplers, info, func() vk.Handle {
		return create(b.object, "make a sampler", b.CreateSampler, b.DestroySampler, info)
	})
}

// checkFilters makes sure that the formats of a job's textures can be filtered, where a sampler
// may do so. A separate texture is taken to meet every separate sampler.
func (l *logical) checkFilters(k *kernel, j *job.Job) {
	separate := false
	for _, kind := range [...]analysis.Descriptor{analysis.DescriptorSampler, analysis.DescriptorSampledImage, analysis.DescriptorCombinedImage} {
		for _, b := range k.bindings {
			if b.Kind != kind || k.samplings[b]&ofFloats == 0 { // a comparison needs no such feature
				continue
			}
			for _, m := range j.Images[j.Bound[b.Index].First:][:j.Bound[b.Index].Count] {
				switch within, between := filters(m, ofFloats); {
				case kind == analysis.DescriptorSampler:
					separate = separate || within || between
				case kind == analysis.DescriptorSampledImage && separate, kind == analysis.DescriptorCombinedImage && (within || between):
					l.requireFormat(m, vk.FormatFilterLinear, "linear filtering")
				}
			}
		}
	}
}
