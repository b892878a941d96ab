//! The memory that Linux lets this process use: the machine's, or less in a container or a Slurm job.
//!
//! A limit may be set on the process's control group, or on any group above it. The names of the files
//! are those of the kernel's `admin-guide/cgroup-v2` and `admin-guide/cgroup-v1/memory`.

use procfs_core::process::MountInfos;
use procfs_core::{FromRead, Meminfo, ProcessCGroups};
use std::path::{Path, PathBuf};

/// In bytes, as the file system under `root` tells it.
pub fn usable_memory(root: &Path) -> Option<u64> {
    let machine = Meminfo::from_file(root.join("proc/meminfo")).ok().map(|memory| memory.mem_total);
    // A group without a limit says `max`, which is no number.
    let limit = |file: PathBuf| std::fs::read_to_string(file).ok()?.trim().parse::<u64>().ok();
    limit_files(root).into_iter().flatten().filter_map(limit).chain(machine).min()
}

fn limit_files(root: &Path) -> Option<Vec<PathBuf>> {
    let groups = ProcessCGroups::from_file(root.join("proc/self/cgroup")).ok()?;
    let mut files = Vec::new();
    for mount in MountInfos::from_file(root.join("proc/self/mountinfo")).ok()? {
        let (controller, name) = match mount.fs_type.as_str() {
            "cgroup2" => (None, "memory.max"),
            "cgroup" if mount.super_options.contains_key("memory") => {
                (Some("memory"), "memory.limit_in_bytes")
            }
            _ => continue,
        };
        let own = groups.0.iter().find(|group| match controller {
            Some(controller) => group.controllers.iter().any(|listed| listed == controller),
            None => group.hierarchy == 0,
        });
        // A container may have only its own group mounted, at the top.
        let path = own.and_then(|group| Path::new(&group.pathname).strip_prefix(&mount.root).ok());
        let top = root.join(mount.mount_point.strip_prefix("/").ok()?);
        files.extend(
            path.unwrap_or(Path::new("")).ancestors().map(|group| top.join(group).join(name)),
        );
    }
    Some(files)
}

#[test]
fn the_lowest_limit_above_the_process_counts() {
    let limit = |own_group: &str, mount: &str, files: &[(&str, &str)]| {
        let root = tempfile::tempdir().unwrap();
        let system = [("proc/self/cgroup", own_group), ("proc/self/mountinfo", mount)];
        for (name, text) in system.iter().chain(files) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        usable_memory(root.path())
    };
    let unified = "30 20 0:26 / /cg rw - cgroup2 cgroup2 rw\n";
    let slurm = [
        ("cg/job/memory.max", "2000\n"),
        ("cg/job/step/memory.max", "max\n"),
        ("cg/job/step/task/memory.max", "4000\n"),
        ("cg/other/memory.max", "5\n"),
    ];
    assert_eq!(limit("0::/job/step/task\n", unified, &slurm), Some(2000));
    assert_eq!(limit("0::/\n", unified, &slurm), None);
    let container = "30 20 0:26 /docker/a /cg/memory rw - cgroup cgroup rw,memory\n";
    let files = [("cg/memory/memory.limit_in_bytes", "3000\n")];
    assert_eq!(limit("5:cpu:/\n4:memory:/docker/a\n", container, &files), Some(3000));
    assert!(usable_memory(Path::new("/")).is_some_and(|bytes| bytes > 1 << 20));
}
