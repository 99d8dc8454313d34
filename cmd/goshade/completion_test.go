package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestCompletionOffersCommandsFlagsAndShells(t *testing.T) {
	for line, want := range map[string][]string{
		"co":               {"compile", "completion"},
		"help va":          {"validate"},
		"completion z":     {"zsh"},
		"compile -fauto-b": {"-fauto-bind-uniforms"},
		"compile -c -st":   {"-std="},
		"compile -fhlsl":   nil, // hidden flags
		"compile a":        nil, // left to the shell
		"nonsense -":       nil,
	} {
		var got []string
		for offer := range strings.Lines(succeed(t, append([]string{completionRequest}, strings.Fields(line)...)...)) {
			word, _, _ := strings.Cut(offer, "\t")
			got = append(got, word)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: offers %q, want %q", line, got, want)
		}
	}
	refuse(t, "name one shell", "completion", "csh")
}

func TestTheBashScriptPassesTheWordsUpToTheCursor(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("bash is not installed")
	}
	got, err := exec.Command(bash, "-c", succeed(t, "completion", "bash")+`
goshade() { printf '%s\tsome help\n' "$@"; }
COMP_WORDS=(goshade compile -st later) COMP_CWORD=2
_goshade goshade
echo "${COMPREPLY[@]}"`).CombinedOutput()
	if want := completionRequest + " compile -st\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
