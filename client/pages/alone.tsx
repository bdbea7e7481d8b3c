import { Alone } from "../games/exiles/alone";
import { mount } from "../kit";

mount(<Alone />);
