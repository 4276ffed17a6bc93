import { Artifact } from 'mas-jest';

/** An air conditioner. While it cools, the room loses half a degree every 100 ms. */
export class Hvac extends Artifact {
  readonly state = this.observable('state', 'idle');
  readonly temperature = this.observable('temperature', 0);

  constructor(temperature: number) {
    super();
    this.temperature.value = temperature;
  }

  startCooling() {
    this.state.value = 'cooling';
    this.spawn(this.#drift(-0.5));
  }

  stopAirConditioner() {
    this.state.value = 'idle';
  }

  *#drift(step: number) {
    while (this.state.value !== 'idle') {
      this.temperature.value += step;
      yield* this.wait(100);
    }
  }
}
