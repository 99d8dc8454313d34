package main

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
)

// runCobra serves what needs the whole tree of commands: help, completion, the version and misspelt names.
func runCobra(c *console, args []string) error {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "goshade",
		Short:         "goshade compiles shaders to SPIR-V, and checks, rewrites, describes and runs modules.",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	// Setting any of cobra's templates would make the linker keep every method, and each run start more slowly.
	if len(args) == 1 && args[0] == "--version" {
		_, err := fmt.Fprintln(c.stdout, "goshade", version())
		return err
	}
	for _, cmd := range commands {
		root.AddCommand(cmd.forCobra(c))
	}
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	return root.Execute()
}

func (cmd *command) forCobra(c *console) *cobra.Command {
	sub := &cobra.Command{
		Use:                cmd.name,
		Short:              cmd.summary,
		DisableFlagParsing: true,
		Run:                func(*cobra.Command, []string) { cmd.writeHelp(c.stdout, "goshade "+cmd.name) },
		ValidArgsFunction: func(_ *cobra.Command, _ []string, partial string) ([]string, cobra.ShellCompDirective) {
			return completeFlag(cmd.new().flags(), partial)
		},
	}
	sub.SetHelpFunc(func(*cobra.Command, []string) { cmd.writeHelp(c.stdout, "goshade "+cmd.name) })
	return sub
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

// completeFlag offers the flags that start with partial, or leaves the shell to offer files.
func completeFlag(flags []flag, partial string) ([]string, cobra.ShellCompDirective) {
	var offers []string
	directive := cobra.ShellCompDirectiveDefault
	for _, f := range flags {
		if f.help == "" || !strings.HasPrefix(partial, "-") || !strings.HasPrefix(f.name, partial) {
			continue
		}
		offers = append(offers, cobra.CompletionWithDesc(f.name, f.help))
		if strings.HasSuffix(f.name, "=") {
			directive = cobra.ShellCompDirectiveNoSpace
		}
	}
	return offers, directive
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
