package safefile

import (
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// A disk is a file system that can flush all its files in one call.
type disk struct{ dir *os.File }

// openDisk returns nil unless syncfs is as good there as an fsync of each file.
// It is not on network and FUSE mounts, and before Linux 5.8 it hid errors.
func openDisk(path string) *disk {
	var system unix.Utsname
	var mount unix.Statfs_t
	if unix.Uname(&system) != nil || unix.Statfs(path, &mount) != nil {
		return nil
	}
	local := []uint32{unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC}
	version := make([]int, 2)
	_, err := fmt.Sscanf(unix.ByteSliceToString(system.Release[:]), "%d.%d", &version[0], &version[1])
	if err != nil || slices.Compare(version, []int{5, 8}) < 0 || !slices.Contains(local, uint32(mount.Type)) {
		return nil
	}
	// syncfs reports the errors that happen from here on.
	dir, err := os.Open(path)
	if err != nil {
		return nil
	}
	return &disk{dir}
}

func (d *disk) flush() error {
	if d == nil {
		return nil
	}
	return os.NewSyscallError("syncfs", unix.Syncfs(int(d.dir.Fd())))
}

func (d *disk) close() {
	if d != nil {
		_ = d.dir.Close() // it was only read
	}
}
