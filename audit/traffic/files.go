package traffic

import (
	"context"
	"fmt"
	"os"

	"github.com/robotsaudit/robotsaudit/audit/files"
)

// ReadFiles adds the logs that the paths or patterns name. A file that several of them name is read once.
func (c *Counter) ReadFiles(ctx context.Context, patterns []string) error {
	paths, err := files.Expand(patterns)
	if err != nil {
		return fmt.Errorf("the log %w", err)
	}
	for _, path := range paths {
		if err := c.readFile(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

func (c *Counter) readFile(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("the log %s cannot be read: %w", path, files.Plain(err))
	}
	defer file.Close()
	// Closing the file ends a long read.
	stop := context.AfterFunc(ctx, func() { file.Close() })
	defer stop()
	return c.Read(path, file)
}
