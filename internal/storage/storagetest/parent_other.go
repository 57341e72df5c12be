//go:build !linux

package storagetest

import "os/exec"

// dieWithParent does nothing where the system cannot tie a child to its parent.
func dieWithParent(*exec.Cmd) {}
