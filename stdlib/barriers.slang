// Memory barriers. Those named `Sync` also wait for the rest of the group or wave.

/// Orders this thread's accesses to group-shared memory.
__intrinsic_op("barrier.group") void GroupMemoryBarrier();
/// Orders this thread's accesses to buffers and textures.
__intrinsic_op("barrier.device") void DeviceMemoryBarrier();
/// Orders all of this thread's accesses to memory.
__intrinsic_op("barrier.all") void AllMemoryBarrier();

/// Waits for the whole group, and makes its writes to group-shared memory visible.
[__stages(compute, mesh, amplification, hull)] __intrinsic_op("barrier.group_sync")
void GroupMemoryBarrierWithGroupSync();
/// Waits for the whole group, and makes its writes to buffers and textures visible.
[__stages(compute, mesh, amplification, hull)] __intrinsic_op("barrier.device_sync")
void DeviceMemoryBarrierWithGroupSync();
/// Waits for the whole group, and makes all of its writes visible.
[__stages(compute, mesh, amplification, hull)] __intrinsic_op("barrier.all_sync") void AllMemoryBarrierWithGroupSync();

/// Waits for the wave, and makes its writes to group-shared memory visible.
__intrinsic_op("barrier.wave_sync") void GroupMemoryBarrierWithWaveSync();
/// Waits for the wave, and makes all of its writes visible.
__intrinsic_op("barrier.wave_sync") void AllMemoryBarrierWithWaveSync();
/// Waits for the lanes in the mask, and makes their writes to group-shared memory visible.
[ForceInline] void GroupMemoryBarrierWithWaveMaskSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }
/// Waits for the lanes in the mask, and makes all of their writes visible.
[ForceInline] void AllMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }

// Reads `groupshared` memory between two barriers, so that the whole group sees one value.
/// Reads a group-shared value between barriers, so that every thread gets the same.
[__stages(compute, mesh, amplification)] [ForceInline] __target_intrinsic(wgsl, "workgroupUniformLoad(&$0)")
T workgroupUniformLoad<T>(__ref T place)
{
    GroupMemoryBarrierWithGroupSync();
    let value = place;
    GroupMemoryBarrierWithGroupSync();
    return value;
}
