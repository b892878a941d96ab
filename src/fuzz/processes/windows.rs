//! On Windows, each run is a job object, which the system ends when its last handle closes.

use super::Usage;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetProcessTimes, OpenThread, ResumeThread,
    THREAD_SUSPEND_RESUME,
};

/// A child and its descendants, which are killed when this is dropped.
pub struct Family {
    child: Child,
    job: OwnedHandle,
}

impl Family {
    /// The child starts suspended, so that it is in the job before it can start another.
    /// Here the size of its stack is fixed when it is linked.
    pub fn spawn(command: &mut Command, _stack: u64) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: null asks for the defaults, the handle is new, and the size is that of `limits`.
        let job = unsafe {
            let job = owned(CreateJobObjectW(null(), null()))?;
            let size = size_of_val(&limits) as u32;
            check(SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size,
            ))?;
            job
        };
        // A group of its own keeps our Ctrl-C from reaching it, and passing for a crash.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        // Wine now and then fails to start a process, with ERROR_INTERNAL_ERROR.
        let tries = std::iter::repeat_with(|| command.spawn()).take(4);
        let lasting = { tries }
            .find(|tried| !tried.as_ref().is_err_and(|error| error.raw_os_error() == Some(1359)));
        let mut child = lasting.unwrap_or_else(|| command.spawn())?;
        // SAFETY: both handles are open.
        let joined =
            check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) });
        joined.and_then(|()| resume(child.id())).inspect_err(|_| drop(child.kill()))?;
        Ok(Self { child, job })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn usage(&self, _thorough: bool) -> Usage {
        let times: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.query(JobObjectBasicAccountingInformation);
        let limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            self.query(JobObjectExtendedLimitInformation);
        // Wine keeps no accounts for jobs, but it does for the child.
        let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: the handle is open, and each pointer is to a whole `FILETIME`.
        unsafe {
            GetProcessTimes(
                self.child.as_raw_handle(),
                &raw mut start,
                &raw mut end,
                &raw mut kernel,
                &raw mut user,
            )
        };
        let own: u64 = [kernel, user]
            .iter()
            .map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime))
            .sum();
        let cpu = Duration::from_nanos(
            100 * own.max((times.TotalUserTime + times.TotalKernelTime) as u64),
        );
        Usage { cpu, memory: limits.PeakProcessMemoryUsed as u64, is_busy: false }
    }

    /// Kills whatever still runs. Returns how the child itself ended, and what they all took.
    pub fn end(&mut self) -> io::Result<(ExitStatus, Usage)> {
        // SAFETY: the handle is open.
        check(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        Ok((self.child.wait()?, self.usage(true)))
    }

    /// `T` must be the structure that `class` names. It is all zeros if the call fails.
    fn query<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let mut answer = T::default();
        // SAFETY: the handle is open, and no more than the size of `answer` is written.
        unsafe {
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut answer).cast(),
                size_of::<T>() as u32,
                null_mut(),
            )
        };
        answer
    }
}

/// Starts the one thread of a suspended process, whose handle `Child` does not keep.
fn resume(process: u32) -> io::Result<()> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: both handles are new, and `entry` says its own size.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        check(Thread32First(threads.as_raw_handle(), &raw mut entry))?;
        while entry.th32OwnerProcessID != process {
            check(Thread32Next(threads.as_raw_handle(), &raw mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        check((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
///
/// `handle` must have just been returned by a call that makes one.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
