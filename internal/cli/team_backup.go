package cli

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/internal/safefile"
	"github.com/seogi/seogi/internal/store"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   a.Text("backup FILE", "backup 파일"),
		Short: a.Text("Save all of the server's data in one file", "서버의 모든 데이터를 파일 하나로 저장합니다"),
		Long: a.Text(`Save the database, SQLite or PostgreSQL, as it is at one moment. The server may
go on running. The file is encrypted, and the key is not in it: keep the key too,
in another place. Without the key nobody can restore the backup.`,
			`SQLite나 PostgreSQL 데이터베이스를 한 시점의 상태로 저장합니다. 서버는 켜 두어도
됩니다. 백업은 암호화되며 키는 들어 있지 않습니다. 키도 다른 곳에 꼭 보관하세요.
키가 없으면 누구도 복원할 수 없습니다.`),
		Example: "  seogi backup seogi-2027-03-15.backup",
		Args:    a.oneArgument,
		RunE:    a.withStore(a.backUp),
	}
}

func (a *app) backUp(cmd *cobra.Command, db *store.DB, args []string) error {
	path := args[0]
	if err := safefile.CheckName(path); err != nil {
		return a.unsaved(path, err)
	}
	if _, err := os.Lstat(path); err == nil {
		return failure("exists", a.Format("%s is there already; choose a new name", "%s 파일이 이미 있습니다. 새 이름을 지정해 주세요", path))
	}
	// The file gets its name only once it is whole.
	file, err := os.CreateTemp(filepath.Dir(path), ".backup-*")
	if err != nil {
		return failure("unsaved", a.Format("%s could not be saved: %s", "%s 파일을 저장하지 못했습니다: %s", path, a.systemCause(err)))
	}
	defer os.Remove(file.Name())
	backup, err := db.Backup(cmd.Context(), file)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	place, err := a.storeOptions()
	a.err.line(green, a.Format("Saved %d rows in %s.", "%d개 행을 %s 파일에 저장했습니다.", backup.Rows, path))
	a.err.line(yellow, a.Format("The key is not in it. Keep the key too (%s), in another place: without it the backup cannot be restored.",
		"백업에는 키가 들어 있지 않습니다. 키(%s)도 다른 곳에 꼭 보관하세요. 키가 없으면 복원할 수 없습니다.", place.KeySource()))
	return err
}

func (a *app) restoreCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use:   a.Text("restore FILE", "restore 파일"),
		Short: a.Text("Put the server's data back as a backup has it", "서버의 데이터를 백업한 때의 상태로 되돌립니다"),
		Long: a.Text(`Make the database hold what a backup does, all at once or not at all. The server
may go on running. A backup of SQLite also restores into PostgreSQL, and back.
First put the backup's key in place, as the key file or as SEOGI_KEY.`,
			`데이터베이스를 백업의 내용으로 바꿉니다. 모두 바뀌거나 하나도 바뀌지 않습니다. 서버는
켜 두어도 됩니다. SQLite의 백업을 PostgreSQL로, 또 그 반대로도 복원할 수 있습니다.
먼저 백업할 때의 키를 키 파일이나 SEOGI_KEY로 준비해 주세요.`),
		Example: "  seogi restore seogi-2027-03-15.backup --replace",
		Args:    a.oneArgument,
		RunE:    func(cmd *cobra.Command, args []string) error { return a.restore(cmd, args[0], replace) },
	}
	cmd.Flags().BoolVar(&replace, "replace", false, a.Text("discard all that the database holds now", "데이터베이스에 지금 들어 있는 내용을 모두 버립니다"))
	return cmd
}

func (a *app) restore(cmd *cobra.Command, path string, replace bool) error {
	place, err := a.storeOptions()
	if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	backup, err := store.Restore(cmd.Context(), place, file, replace)
	if errors.Is(err, store.ErrNotEmpty) {
		return failure("not-empty", a.Text("the database already holds data, so nothing was changed", "데이터베이스에 이미 데이터가 있어 아무것도 바꾸지 않았습니다"),
			a.Text("to discard that data, back it up and then add --replace", "그 데이터를 버리려면 먼저 백업한 뒤 --replace를 붙여 주세요"))
	}
	if err != nil {
		return err
	}
	a.err.line(green, a.Format("Restored %d rows, as they were at %s.", "%[2]s 시점의 %[1]d개 행을 복원했습니다.", backup.Rows, backup.Made.Local().Format(time.DateTime)))
	if backup.OtherKey {
		a.err.tagged(yellow, "warning", a.Text("the database had another key until now; restart every server and worker with the backup's",
			"데이터베이스가 지금까지 다른 키를 쓰고 있었습니다. 서버와 워커를 모두 백업의 키로 다시 시작해 주세요"))
	}
	return nil
}
