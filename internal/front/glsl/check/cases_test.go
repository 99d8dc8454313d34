package check_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
)

// A line of testdata is "SETTING :: SOURCE :: OUTCOME".
//
// The setting is a stage, and then any of: a version and its profile (460 otherwise), extensions
// without their "GL_", a target, and the words in [shader.apply]. The source gets an empty main
// if it has none, and \n in it ends a line. The outcome is one of:
//
//	TEXT        the only message has the text, and starts where the source has '@'
//	= N         the constant N is stored in the int o
//	~ PATTERN   there is no message, and the module's assembly matches
type shader struct {
	stage, version, head, source string
	options                      goshade.Options
}

func parse(setting, source string) shader {
	words := strings.Fields(setting)
	s := shader{stage: words[0], version: "460", source: strings.ReplaceAll(source, `\n`, "\n")}
	s.options.TargetEnv = "vulkan1.3"
	for _, word := range words[1:] {
		s.apply(word)
	}
	if !strings.Contains(s.source, "main(") && !s.options.Library {
		s.source += "\nvoid main() {}"
	}
	s.source = "#version " + s.version + "\n" + s.head + s.source
	return s
}

func (s *shader) apply(word string) {
	switch {
	case word == "body":
		s.source = "int o; void main() { vec2 v; int i; " + s.source + " }"
	case word == "gl":
		s.options.Dialect, s.options.TargetEnv = goshade.PlainOpenGL, ""
	case word == "relaxed":
		s.options.Dialect = goshade.Relaxed
	case word == "library":
		s.options.Library = true
	case word == "wall":
		s.options.AllWarnings = true
	case word == "opengl" || strings.HasPrefix(word, "vulkan"):
		s.options.TargetEnv = word
	case word == "es" || word == "compatibility":
		s.version += " " + word
	case word[0] <= '9':
		s.version = word
	default:
		s.head += "#extension GL_" + word + " : require\n"
	}
}

func (s *shader) wantMessage(t *testing.T, text string) error {
	before, after, _ := strings.Cut(s.source, "@")
	line, column := strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n')
	result, _ := goshade.Check(t.Context(), "test."+s.stage, []byte(before+after), &s.options)
	if got := result.Diagnostics; len(got) != 1 || got[0].Line != line || got[0].Column != column || !strings.Contains(got[0].Message, text) {
		return fmt.Errorf("want one message at %d:%d with %q, got %v", line, column, text, got)
	}
	return nil
}

func (s *shader) wantModule(t *testing.T, pattern string) error {
	result, err := goshade.Compile(t.Context(), "test."+s.stage, []byte(s.source), &s.options)
	switch {
	case err != nil:
		return err
	case len(result.Diagnostics) > 0:
		return fmt.Errorf("want no message, got %v", result.Diagnostics)
	case !regexp.MustCompile("(?s)" + pattern).MatchString(result.Module.String()):
		return fmt.Errorf("want %q in\n%v", pattern, result.Module)
	}
	return nil
}

func (s *shader) want(t *testing.T, outcome string) error {
	if value, ok := strings.CutPrefix(outcome, "= "); ok {
		return s.wantModule(t, "OpStore %o %int_"+strings.Replace(value, "-", "n", 1)+"\n")
	}
	if pattern, ok := strings.CutPrefix(outcome, "~ "); ok {
		return s.wantModule(t, pattern)
	}
	return s.wantMessage(t, outcome)
}

func TestEachCaseHasItsOutcome(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		for n, line := range strings.Split(testenv.Contents(t, path), "\n") {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			parts := strings.Split(line, " :: ")
			if len(parts) != 3 {
				t.Fatalf("%s:%d: a case has three parts", path, n+1)
			}
			s := parse(parts[0], parts[1])
			if err := s.want(t, parts[2]); err != nil {
				t.Errorf("%s:%d: %s\n%v", path, n+1, line, err)
			}
		}
	}
}

func TestLimitsAreErrors(t *testing.T) {
	const deep = 30000
	for source, message := range map[string]string{
		"int i = " + strings.Repeat("(", deep) + "1" + strings.Repeat(")", deep) + ";": "nested more than 1000",
		"int i; int j = i" + strings.Repeat(" + i", deep) + ";":                        "more than 20000 levels",
		"int a" + strings.Repeat("[1]", deep) + ";":                                    "nested more than 255",
		"float a[1 << 20][1 << 20];":                                                   "more than 268435456 components",
	} {
		if _, err := goshade.Check(t.Context(), "test.frag", []byte("#version 450\n"+source), nil); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%.40s: want %q, got %.200v", source, message, err)
		}
	}
}
