//go:build unix

package output_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/robotsaudit/robotsaudit/report/output"
)

// These users and groups need no account.
const (
	alice      = 61001
	bob        = 61002
	bobsGroup  = 62002
	webGroup   = 62003
	otherGroup = 62004
)

type permissions struct {
	user  int
	group int
	mode  fs.FileMode
}

func requireRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("only root can give files to other users")
	}
}

func setUmask(t *testing.T, mask int) {
	previous := syscall.Umask(mask)
	t.Cleanup(func() { syscall.Umask(previous) })
}

func setPermissions(t *testing.T, path string, p permissions) {
	t.Helper()
	require.NoError(t, os.Chown(path, p.user, p.group))
	require.NoError(t, os.Chmod(path, p.mode))
}

func permissionsOf(t *testing.T, path string) permissions {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	stat := info.Sys().(*syscall.Stat_t)
	return permissions{user: int(stat.Uid), group: int(stat.Gid), mode: info.Mode().Perm()}
}

func makeAlicesFolder(t *testing.T, path string) {
	t.Helper()
	require.NoError(t, os.Mkdir(path, 0o755))
	setPermissions(t, path, permissions{user: alice, group: webGroup, mode: 0o755})
}

func makeAlicesLink(t *testing.T, link, destination string) {
	t.Helper()
	makeLink(t, link, destination)
	require.NoError(t, os.Lchown(link, alice, webGroup))
}

func TestANewFileFollowsTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	setUmask(t, 0o027)
	forEachWriter(t, func(t *testing.T, write func(string) error) {
		require.NoError(t, write("file"))
		assert.Equal(t, fs.FileMode(0o640), permissionsOf(t, "file").mode)

		require.NoError(t, os.Chmod("file", 0o664))
		require.NoError(t, write("file"))
		assert.Equal(t, fs.FileMode(0o664), permissionsOf(t, "file").mode)
	})
}

func TestRootKeepsTheOwnerAndGroup(t *testing.T) {
	requireRoot(t)
	forEachWriter(t, func(t *testing.T, write func(string) error) {
		original := permissions{user: bob, group: otherGroup, mode: 0o640}
		makeAlicesFolder(t, "www")
		writeOld(t, "www/robots.txt")
		setPermissions(t, "www/robots.txt", original)

		require.NoError(t, write("www/robots.txt"))
		assert.Equal(t, original, permissionsOf(t, "www/robots.txt"))
	})
}

func TestDraftsAndDatedCopiesAreAsPrivateAsTheOriginal(t *testing.T) {
	setUmask(t, 0)
	t.Chdir(t.TempDir())
	writeOld(t, "report.xlsx")
	original := permissions{user: os.Geteuid(), group: os.Getegid(), mode: 0o600}
	if original.user == 0 {
		original = permissions{user: alice, group: webGroup, mode: 0o600}
	}
	setPermissions(t, "report.xlsx", original)

	publish(t, editedFile("report.xlsx"))
	assert.Equal(t, original, permissionsOf(t, backupName))

	batch := stage(t, newFile("report.xlsx"))
	drafts, err := filepath.Glob(".robotsaudit-draft-*")
	require.NoError(t, err)
	require.Len(t, drafts, 1)
	assert.Equal(t, original, permissionsOf(t, drafts[0]))

	replaceWithFolder(t, "report.xlsx")
	_, err = batch.Publish(now)
	require.Error(t, err)
	assert.Equal(t, original, permissionsOf(t, fallbackName))
}

func TestRootGivesNewFilesToTheOwnerOfTheFolder(t *testing.T) {
	requireRoot(t)
	setUmask(t, 0o022)
	t.Chdir(t.TempDir())
	makeAlicesFolder(t, "home")

	require.NoError(t, output.Prepare("home/out"))
	publish(t, newFile("home/out/report.html"), newFile("home/out/by-client/Acme/report.html"))
	for path, mode := range map[string]fs.FileMode{
		"home/out":                            0o755,
		"home/out/report.html":                0o644,
		"home/out/by-client":                  0o755,
		"home/out/by-client/Acme":             0o755,
		"home/out/by-client/Acme/report.html": 0o644,
	} {
		assert.Equal(t, permissions{user: alice, group: webGroup, mode: mode}, permissionsOf(t, path), path)
	}
}

func TestRootFollowsAUsersLinkOnlyToThatUsersFiles(t *testing.T) {
	requireRoot(t)
	forEachWriter(t, func(t *testing.T, write func(string) error) {
		writeOld(t, "system/file")
		makeAlicesFolder(t, "www")
		makeAlicesLink(t, "own", "www/index.html")
		makeAlicesLink(t, "existing", "system/file")
		makeAlicesLink(t, "dangling", "system/missing")
		makeAlicesLink(t, "folder", "system")
		makeLink(t, "roots-link", "existing")

		assert.NoError(t, write("own"), "the target is new")
		assert.NoError(t, write("own"), "the target exists")
		assert.Equal(t, alice, permissionsOf(t, "www/index.html").user)

		assert.EqualError(t, write("existing"), "existing cannot be written: "+
			"the link existing belongs to another user and leads to system/file, which that user does not own; "+
			"remove the link, or run as that user")
		for _, path := range []string{"dangling", "folder/file", "folder/a/b", "roots-link"} {
			assert.ErrorContains(t, write(path), "belongs to another user", path)
		}
		assert.ErrorContains(t, output.Prepare("folder/out"), "belongs to another user")
		assert.Equal(t, []string{"file"}, list(t, "system"))
		assert.Equal(t, "old", read(t, "system/file"))
	})
}

func TestAnOrdinaryUserKeepsTheGroupIfAllowed(t *testing.T) {
	tests := map[string]struct{ before, after permissions }{
		"own group": {
			before: permissions{user: alice, group: webGroup, mode: 0o660},
			after:  permissions{user: bob, group: webGroup, mode: 0o660},
		},
		"other group, private": {
			before: permissions{user: bob, group: otherGroup, mode: 0o640},
			after:  permissions{user: bob, group: bobsGroup, mode: 0o600},
		},
		"other group, public": {
			before: permissions{user: bob, group: otherGroup, mode: 0o664},
			after:  permissions{user: bob, group: bobsGroup, mode: 0o644},
		},
	}
	if os.Getenv(childVariable) != "" {
		becomeBob(t)
		for name := range tests {
			require.NoError(t, output.WriteFile(name, []byte("new")))
		}
		return
	}

	requireRoot(t)
	t.Chdir(t.TempDir())
	setPermissions(t, ".", permissions{user: bob, group: bobsGroup, mode: 0o755})
	for name, test := range tests {
		writeOld(t, name)
		setPermissions(t, name, test.before)
	}
	runInChildProcess(t)
	for name, test := range tests {
		assert.Equal(t, test.after, permissionsOf(t, name), name)
	}
}

// childVariable is set in a process that runInChildProcess starts.
const childVariable = "OUTPUT_TEST_CHILD"

// runInChildProcess runs the current test again, in a process that can give up root.
func runInChildProcess(t *testing.T) {
	t.Helper()
	executable, err := os.Executable()
	require.NoError(t, err)
	child := exec.CommandContext(t.Context(), executable, "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"=1")
	printed, err := child.CombinedOutput()
	require.NoError(t, err, string(printed))
}

// becomeBob lasts until the test ends. The process then needs root again, to write its coverage data.
func becomeBob(t *testing.T) {
	t.Helper()
	require.NoError(t, syscall.Setgroups([]int{webGroup}))
	require.NoError(t, syscall.Setegid(bobsGroup))
	require.NoError(t, syscall.Seteuid(bob))
	t.Cleanup(func() { require.NoError(t, syscall.Seteuid(0)) })
}
