// Bench times goshade beside the Khronos tools, on the same work in one run. From the project's root:
//
//	go run ./bench [-runs N] [-shaders FOLDER] [-profile FILE]
//	go run ./bench [-runs N] -wgsl FOLDER
//	go run ./bench [-runs N] -engine FOLDER [-- FLAG...]
//	go run ./bench [-runs N] -lsp SHADER [-- FLAG...]
//
// It looks for the peers in $PEERS/bin and on PATH, and races the fastest copy of each.
// Without them it prints goshade's own figures.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"text/tabwriter"
)

var (
	shaders = flag.String("shaders", filepath.Join("examples", "glsl"), "the `folder` of .vert, .frag and .comp files")
	runs    = flag.Int("runs", 5, "how many times to repeat each measure; the best counts")
	profile = flag.String("profile", "", "only write a CPU profile of compiling to this `file`, for a profile-guided build")
	wgsl    = flag.String("wgsl", "", "only compare with Tint, on the .wgsl files in this `folder`")
	engine  = flag.String("engine", "", "only time the shaders in this `folder`, which share headers, with the compile flags after --")
	edited  = flag.String("lsp", "", "only time the language server, on this `shader`, with the compile flags after --")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	scratch, err := os.MkdirTemp(memoryFolder(), "goshade-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// The programs go on disk, because a folder in memory may forbid running them.
	programs, err := os.MkdirTemp("", "goshade-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(programs)
	build := exec.Command("go", "build", "-o", programs, "./cmd/goshade", "./cmd/goshade-lsp", "./cmd/goshade-vulkan", "./bench/floor")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building goshade from the project's root: %w\n%s", err, output)
	}
	r := &race{folder: scratch, runs: max(*runs, 1), goshade: filepath.Join(programs, "goshade"), floor: filepath.Join(programs, "floor")}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	switch {
	case *wgsl != "":
		r.reportWGSL(table, *wgsl)
	case *engine != "":
		r.reportEngine(table, *engine, flag.Args())
	case *edited != "":
		r.reportEditor(table, *edited, flag.Args())
	default:
		r.reportAll(table)
	}
	if r.err != nil {
		return r.err
	}
	return table.Flush()
}

func (r *race) reportAll(out io.Writer) {
	work, err := r.prepare(*shaders)
	if r.err = err; err != nil {
		return
	}
	if *profile != "" {
		r.err = r.writeProfile(*profile, work)
		return
	}
	fmt.Printf("%d shaders from %s; %s, %s/%s, %d cores; best of %d\n\n",
		len(work.texts), *shaders, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), r.runs)
	r.report(out, work)
	r.reportWGSL(out, filepath.Join("examples", "wgsl"))
	r.reportRunning(out)
}

// memoryFolder returns a folder that is not on a disk, or "" if the system has none.
func memoryFolder() string {
	if info, err := os.Stat("/dev/shm"); err == nil && info.IsDir() {
		return "/dev/shm"
	}
	return ""
}
