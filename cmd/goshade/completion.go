package main

import (
	_ "embed"
	"errors"
	"fmt"
	"strings"
)

// Commands are dispatched and completed without a library. cobra would add a tenth to a small
// compile's time; and it imports net, for which a plain go install links the C library.

var completionCommand = command{
	name:     "completion",
	operands: "SHELL",
	summary:  "Print the script that makes a shell complete commands and flags",
	details: `Add its line to your shell's start-up file:

  bash        eval "$(goshade completion bash)"
  zsh         eval "$(goshade completion zsh)"    # after compinit
  fish        goshade completion fish | source
  PowerShell  goshade completion powershell | Out-String | Invoke-Expression`,
	new: func() action { return completionAction{} },
}

var (
	//go:embed completion/goshade.bash
	bashScript string
	//go:embed completion/goshade.zsh
	zshScript string
	//go:embed completion/goshade.fish
	fishScript string
	//go:embed completion/goshade.ps1
	powerShellScript string
)

var shells = [...]struct {
	name   string
	script *string
}{{"bash", &bashScript}, {"zsh", &zshScript}, {"fish", &fishScript}, {"powershell", &powerShellScript}}

type completionAction struct{}

func (completionAction) flags() []flag { return nil }

func (completionAction) run(c *console, operands []string) error {
	for _, shell := range &shells {
		if len(operands) == 1 && operands[0] == shell.name {
			return c.write("-", []byte(*shell.script))
		}
	}
	return errors.New("name one shell: bash, zsh, fish or powershell")
}

// completionRequest is the hidden command that the scripts call, with the words up to the cursor.
const completionRequest = "__complete"

// complete prints a line for each way to finish the last word: the word, a tab and its description.
func complete(c *console, words []string) error {
	if len(words) == 0 {
		return nil
	}
	var lines []byte
	partial := strings.TrimSpace(words[len(words)-1])
	offer := func(word, description string) {
		if description != "" && strings.HasPrefix(word, partial) {
			lines = fmt.Appendf(lines, "%s\t%s\n", word, description)
		}
	}
	switch cmd, _ := findCommand(words[0]); {
	case len(words) == 1 || cmd == &helpCommand:
		for _, cmd := range commands {
			offer(cmd.name, cmd.summary)
		}
	case cmd == &completionCommand:
		for _, shell := range &shells {
			offer(shell.name, "the script for "+shell.name)
		}
	case cmd != nil && strings.HasPrefix(partial, "-"):
		for _, f := range cmd.new().flags() {
			offer(f.name, f.help)
		}
	}
	return c.write("-", lines)
}
