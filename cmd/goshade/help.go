package main

import (
	"fmt"
	"io"
	"runtime/debug"
	"text/tabwriter"
)

var helpCommand = command{
	name:     "help",
	operands: "[COMMAND]",
	summary:  "Describe a command, or list them all",
	new:      func() action { return helpAction{} },
}

type helpAction struct{}

func (helpAction) flags() []flag { return nil }

func (helpAction) run(c *console, operands []string) error {
	if len(operands) == 0 {
		writeOverview(c.stdout)
		return nil
	}
	cmd, err := findCommand(operands[0])
	if err == nil {
		cmd.writeHelp(c.stdout, "goshade "+cmd.name)
	}
	return err
}

func writeOverview(out io.Writer) {
	fmt.Fprint(out, "goshade compiles shaders to SPIR-V, and checks, rewrites, describes and runs modules.\n\n"+
		"Usage:\n  goshade COMMAND [flags] ...\n  goshade --version\n\nCommands:\n")
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, cmd := range commands {
		fmt.Fprintf(table, "  %s\t%s\n", cmd.name, cmd.summary)
	}
	table.Flush()
	fmt.Fprint(out, "\ngoshade COMMAND --help describes one.\n")
}

func (cmd *command) writeHelp(out io.Writer, invocation string) {
	fmt.Fprintf(out, "%s.\n\nUsage:\n  %s [flags] %s\n\n", cmd.summary, invocation, cmd.operands)
	if cmd.details != "" {
		fmt.Fprintf(out, "%s\n\n", cmd.details)
	}
	fmt.Fprintln(out, "Flags:")
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, f := range cmd.new().flags() {
		if f.help != "" {
			fmt.Fprintf(table, "  %s\t%s\n", f.usage(), f.help)
		}
	}
	fmt.Fprintln(table, "  -h, --help\tshow this text")
	table.Flush()
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
