import { engineMix } from '../../engine/engine-mix.ts';
import type { EngineBand } from '../../formats/viper/engine-sound.ts';
import { MIXER_RATE } from '../../formats/viper/sound.ts';
import { distance } from '../../geometry/vector.ts';
import type { Frame } from './run.ts';

export interface EngineLoops {
  bands: EngineBand[];
  /** One for each band, and then the idle loop. */
  loops: Float32Array[];
}

/** Another car fades with distance from here on. The game's own law for that is not known. */
const NEAR_METRES = 8;
/** Smooths the steps between frames. */
const GLIDE_SECONDS = 0.03;

/** The engines of a field of like cars, until `dispose`. */
export class EngineAudio {
  readonly #context = new AudioContext();
  readonly #bands: EngineBand[];
  readonly #voices: { volume: AudioParam; pitch: AudioParam }[][];
  /** A hidden page gets no frames, and the last note would drone on. */
  readonly #onHidden = () => this.silence();

  constructor({ bands, loops }: EngineLoops, cars: number) {
    const context = this.#context;
    const buffers = loops.map((samples) => {
      const buffer = context.createBuffer(1, Math.max(1, samples.length), MIXER_RATE);
      buffer.getChannelData(0).set(samples);
      return buffer;
    });
    this.#bands = bands;
    this.#voices = Array.from({ length: cars }, () =>
      buffers.map((buffer) => {
        const source = new AudioBufferSourceNode(context, { buffer, loop: true });
        const gain = new GainNode(context, { gain: 0 });
        source.connect(gain).connect(context.destination);
        source.start();
        return { volume: gain.gain, pitch: source.playbackRate };
      }),
    );
    document.addEventListener('visibilitychange', this.#onHidden);
  }

  play({ poses, viewed }: Frame): void {
    if (this.#context.state === 'suspended') void this.#context.resume();
    poses.forEach((pose, car) => {
      const nearness = Math.min(1, NEAR_METRES / distance(pose.position, poses[viewed].position));
      engineMix(this.#bands, pose, car === viewed).forEach(({ volume, pitch }, index) => {
        this.#glide(this.#voices[car][index].volume, volume * nearness);
        this.#glide(this.#voices[car][index].pitch, pitch);
      });
    });
  }

  silence(): void {
    if (this.#context.state === 'running') void this.#context.suspend();
  }

  dispose(): void {
    document.removeEventListener('visibilitychange', this.#onHidden);
    void this.#context.close();
  }

  /** A damaged band gives figures that Web Audio would throw at. */
  #glide(parameter: AudioParam, value: number): void {
    parameter.setTargetAtTime(
      Number.isFinite(Math.fround(value)) ? value : 0,
      this.#context.currentTime,
      GLIDE_SECONDS,
    );
  }
}
