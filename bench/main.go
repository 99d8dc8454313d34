// Bench times goshade beside the Khronos tools, on the same work in one run. From the project's root:
//
//	go run ./bench [-shaders FOLDER] [-runs N] [-profile FILE] [-wgsl FOLDER] [-lsp SHADER [-- FLAG...]]
//
// It looks for the peers in $PEERS/bin and on PATH, and races the fastest copy of each.
// Without them it prints goshade's own figures.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	shaders := flag.String("shaders", filepath.Join("examples", "glsl"), "the `folder` of .vert, .frag and .comp files")
	runs := flag.Int("runs", 5, "how many times to repeat each measure; the best counts")
	profile := flag.String("profile", "", "only write a CPU profile of compiling to this `file`, for a profile-guided build")
	wgsl := flag.String("wgsl", "", "only compare with Tint, on the .wgsl files in this `folder`")
	edited := flag.String("lsp", "", "only time the language server, on this `shader`, with the compile flags after --")
	flag.Parse()
	var err error
	if *runs = max(*runs, 1); *wgsl != "" {
		err = runWGSL(*wgsl, *runs)
	} else {
		err = run(*shaders, *profile, *edited, *runs)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func runWGSL(folder string, runs int) error {
	r, table := &race{runs: runs}, tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if r.reportWGSL(table, folder); r.err != nil {
		return r.err
	}
	return table.Flush()
}

func run(folder, profile, edited string, runs int) error {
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
	r := &race{folder: scratch, runs: runs, goshade: filepath.Join(programs, "goshade"), floor: filepath.Join(programs, "floor")}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	if edited != "" {
		if r.reportEditor(table, edited, flag.Args()); r.err != nil {
			return r.err
		}
		return table.Flush()
	}
	work, err := r.prepare(folder)
	if err != nil {
		return err
	}
	if profile != "" {
		return r.writeProfile(profile, work)
	}
	fmt.Printf("%d shaders from %s; %s, %s/%s, %d cores; best of %d\n\n",
		len(work.texts), folder, runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runs)
	r.report(table, work)
	r.reportWGSL(table, filepath.Join("examples", "wgsl"))
	r.reportRunning(table)
	if r.err != nil {
		return r.err
	}
	return table.Flush()
}

// memoryFolder returns a folder that is not on a disk, or "" if the system has none.
func memoryFolder() string {
	if info, err := os.Stat("/dev/shm"); err == nil && info.IsDir() {
		return "/dev/shm"
	}
	return ""
}
