package dialect

import (
	"testing"

	"github.com/goshade/goshade/internal/front"
)

func TestEveryExtensionIsFoundByItsName(t *testing.T) {
	for e := range Extensions() {
		if all := e.WithImplied(); FindExtension(e.String()) != e || !all.Has(e) {
			t.Errorf("extension %d, %q", e, e)
		}
	}
}

func TestImplicationsAreTransitive(t *testing.T) {
	if all := ANDROID_extension_pack_es31a.WithImplied(); !all.Has(EXT_shader_io_blocks) || all.Has(OES_shader_io_blocks) {
		t.Errorf("got %v", all)
	}
}

func TestExtensionsBelongToProfilesAndRules(t *testing.T) {
	vulkanES, plainES := Dialect{Profile: ES, Version: 310}, Dialect{Rules: OpenGL, Profile: ES, Version: 310}
	if !vulkanES.Supports(ARB_gpu_shader5) || vulkanES.Advertises(ARB_gpu_shader5) || plainES.Supports(ARB_gpu_shader5) {
		t.Error("a desktop extension should be allowed in ES only for SPIR-V, and have no macro")
	}
	if vulkanES.Supports(ARB_shader_subroutine) || vulkanES.Supports(0) || !plainES.Supports(OES_shader_io_blocks) {
		t.Error("the rules are not obeyed")
	}
}

func TestSuffixesNameStages(t *testing.T) {
	for path, want := range map[string]front.Stage{
		"a.frag": front.Fragment, "d.vert/a.rchit.glsl": front.ClosestHit, "a.glsl": front.NoStage, "a.fragment": front.NoStage, "frag": front.NoStage, "a.": front.NoStage,
	} {
		if got := front.StageOfFile(path); got != want {
			t.Errorf("%s is a %v shader, want %v", path, got, want)
		}
	}
}
