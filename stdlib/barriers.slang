// Memory barriers. Those named `Sync` also wait for the rest of the group or wave.

__intrinsic_op("barrier.group") void GroupMemoryBarrier();
__intrinsic_op("barrier.device") void DeviceMemoryBarrier();
__intrinsic_op("barrier.all") void AllMemoryBarrier();

[__stages(compute, mesh, amplification, hull)] __intrinsic_op("barrier.group_sync")
void GroupMemoryBarrierWithGroupSync();
[__stages(compute, mesh, amplification, hull)] __intrinsic_op("barrier.device_sync")
void DeviceMemoryBarrierWithGroupSync();
[__stages(compute, mesh, amplification, hull)] __intrinsic_op("barrier.all_sync") void AllMemoryBarrierWithGroupSync();

__intrinsic_op("barrier.wave_sync") void GroupMemoryBarrierWithWaveSync();
__intrinsic_op("barrier.wave_sync") void AllMemoryBarrierWithWaveSync();
[ForceInline] void GroupMemoryBarrierWithWaveMaskSync(WaveMask mask) { GroupMemoryBarrierWithWaveSync(); }
[ForceInline] void AllMemoryBarrierWithWaveMaskSync(WaveMask mask) { AllMemoryBarrierWithWaveSync(); }

// Reads `groupshared` memory between two barriers, so that the whole group sees one value.
[__stages(compute, mesh, amplification)] [ForceInline] __target_intrinsic(wgsl, "workgroupUniformLoad(&$0)")
T workgroupUniformLoad<T>(__ref T place)
{
    GroupMemoryBarrierWithGroupSync();
    let value = place;
    GroupMemoryBarrierWithGroupSync();
    return value;
}
