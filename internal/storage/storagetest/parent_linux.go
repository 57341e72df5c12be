package storagetest

import (
	"os/exec"
	"syscall"
)

// dieWithParent keeps a test that panics or times out from leaving a server.
func dieWithParent(child *exec.Cmd) {
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
